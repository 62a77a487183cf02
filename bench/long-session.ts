import { encode, sendAll } from './send';
import { withServer } from './server';
import { percentile, timed } from './timing';
import { ORDINARY, traces } from './workload';

/** Feeds one session a turn at a time, then times single turns from sending to analysed. */
export async function run(): Promise<void> {
  const table: Record<string, object> = {};
  for (const turns of [100, 500, 1000]) {
    await withServer(async (server) => {
      const shape = { ...ORDINARY, turnsPerSession: Infinity };
      const generated = traces('long', turns + 9, shape, Date.now() - 3600_000, Date.now());
      const bodies = Array.from(generated, (trace) => encode(trace, 'protobuf'));
      const feed = (some: Buffer[]): Promise<number> =>
        timed(async () => {
          for (const body of some) await sendAll(server, [body]);
          await server.analysed();
        });

      const whole = await feed(bodies.slice(0, turns));
      const single: number[] = [];
      for (const body of bodies.slice(turns)) single.push(await feed([body]));
      const { items } = await server.api<{ items: { sessionKey: string }[] }>('findings');
      const open = await server.browse();
      await (await open('/p/default/sessions')).text();
      const page = await timed(async () => (await open(`/p/default/sessions/${items[0]?.sessionKey}`)).text());
      table[`${turns} turns`] = {
        'feed and analyse all, ms': whole,
        'one more turn, ms': percentile(single, 50),
        'first page view, ms': page,
      };
    });
  }
  console.table(table);
}
