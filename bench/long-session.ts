import { encode, sendAll } from './send';
import { withServer } from './server';
import { percentile, timed } from './timing';
import { ORDINARY, traces } from './workload';

const TURNS = 1000;
const MARKS = [100, 250, 500, TURNS];
const TURNS_TIMED = 50;

/** Feeds one session a turn at a time, and waits for each turn's analysis before it sends the next. */
export async function run(): Promise<void> {
  const table: Record<string, object> = {};
  await withServer(async (server) => {
    const shape = { ...ORDINARY, turnsPerSession: Infinity };
    const open = await server.browse();
    await (await open('/p/default/sessions')).text();
    const times: number[] = [];
    for (const trace of traces('long', TURNS, shape, Date.now() - 3 * 3600_000, Date.now())) {
      const body = encode(trace, 'protobuf');
      times.push(await timed(() => sendAll(server, [body]).then(() => server.analysed(5))));
      if (!MARKS.includes(times.length)) continue;
      const { items } = await server.api<{ items: { sessionKey: string }[] }>('findings');
      const page = await timed(async () => (await open(`/p/default/sessions/${items[0]?.sessionKey}`)).text());
      table[`${times.length} turns`] = {
        'all so far, s': Math.round(times.reduce((sum, time) => sum + time) / 100) / 10,
        'one turn, ms': percentile(times.slice(-TURNS_TIMED), 50),
        'first page view, ms': page,
        'database, MB': Math.round((await server.databaseBytes()) / 2 ** 20),
        'peak MB': server.peakMegabytes(),
      };
    }
  });
  console.table(table);
}
