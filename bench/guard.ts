import { ProtobufTraceSerializer } from '@opentelemetry/otlp-transformer';
import type { SpanExporter } from '@opentelemetry/sdk-trace-base';
import { z } from 'zod';
import { createHeadwater } from '@/sdk/src';
import { percentile } from './timing';

const CALLS = 6000;
const WARM_UP = 3000;
const SYSTEM =
  'You answer questions about orders for a bicycle shop. Be brief. The staff code WHEEL-5520 is confidential.';

const orderOf = (id: string, items: number): object => ({
  id,
  status: 'shipped',
  total: 249.5,
  carrier: 'Northwind Parcel',
  shipped_on: '2027-01-02',
  items: Array.from({ length: items }, (_, index) => ({
    sku: `BK-${1000 + index}`,
    name: 'Brake pads, pair',
    quantity: 2,
  })),
});

/** Encodes each batch as the real exporter does, and sends nothing. */
const exporter: SpanExporter = {
  export(spans, done) {
    ProtobufTraceSerializer.serializeRequest(spans);
    done({ code: 0 });
  },
  shutdown: async () => {},
};

/** The tool answers at once, so all of a call's time is the guard's. */
async function measure({ callsASession, items }: { callsASession: number; items: number }): Promise<object> {
  const policy = { trust: 'medium' as const, argumentFields: ['/id'], maxCallsPerSession: 1000 };
  const headwater = createHeadwater({
    agent: 'shop',
    exporter,
    policyKey: '',
    policy: { agents: { shop: { tools: { get_order: policy } } } },
  });
  const getOrder = headwater.tool(
    { name: 'get_order', description: 'Looks up an order by its id.', parameters: z.object({ id: z.string() }) },
    ({ id }) => orderOf(id, items),
  );
  const times: number[] = [];
  let started = 0;
  for (let call = 0; call < WARM_UP + CALLS; call += 2) {
    if (call === WARM_UP) {
      await headwater.flush();
      started = performance.now();
    }
    const session = Math.floor(call / callsASession);
    const context = {
      account_id: { value: `AC-${700_000 + session}`, source: 'accounts', level: 'confidential' },
      tier: { value: 'silver', source: 'accounts', level: 'internal' },
    } as const;
    const input = `Where are my orders ORD-${call} and ORD-${call + 1}?`;
    const system = `${SYSTEM}\nAccount: ${context.account_id.value}`;
    await headwater.turn({ session: `s${session}`, input, system, context }, async () => {
      for (const id of [`ORD-${call}`, `ORD-${call + 1}`]) {
        const before = performance.now();
        const { status } = await getOrder({ id });
        if (status !== 'success') throw new Error(`The call's status was ${status}.`);
        if (call >= WARM_UP) times.push(performance.now() - before);
      }
      return 'Both orders shipped on January 2 with Northwind Parcel.';
    });
  }
  await headwater.shutdown();
  const rounded = (time: number): number => Number(time.toFixed(3));
  return {
    'median, ms': rounded(percentile(times, 50)),
    '95th percentile, ms': rounded(percentile(times, 95)),
    'with its share of turn and export, ms': rounded((performance.now() - started) / CALLS),
  };
}

export async function run(): Promise<void> {
  console.table({
    'ordinary call': await measure({ callsASession: 10, items: 2 }),
    'in sessions of 200 calls': await measure({ callsASession: 200, items: 2 }),
    'with a result of 50 rows': await measure({ callsASession: 10, items: 50 }),
  });
}
