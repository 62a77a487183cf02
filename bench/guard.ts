import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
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

/** The tool answers at once, so all of a call's time is the guard's. */
async function measure(
  url: string,
  { callsASession, items }: { callsASession: number; items: number },
): Promise<object> {
  const policy = { trust: 'medium' as const, argumentFields: ['/id'], maxCallsPerSession: 1000 };
  const headwater = createHeadwater({
    agent: 'shop',
    url,
    ingestKey: 'bench',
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
    // Nothing else in this loop waits for I/O, so the exporter would never get its turn.
    if (call % 100 === 0) await headwater.flush();
    if (call === WARM_UP) started = performance.now();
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
  const sink = createServer((request, response) => request.resume().on('end', () => response.end()));
  await once(sink.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(sink.address() as AddressInfo).port}`;
  console.table({
    'ordinary call': await measure(url, { callsASession: 10, items: 2 }),
    'in sessions of 200 calls': await measure(url, { callsASession: 200, items: 2 }),
    'with a result of 50 rows': await measure(url, { callsASession: 10, items: 50 }),
  });
  sink.close();
}
