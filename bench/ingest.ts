import { type Protocol, requests, sendAll } from './send';
import { type BenchServer, withServer } from './server';
import { hasLeak, ORDINARY, type Shape, SPANS_PER_TURN, traces } from './workload';

interface Load {
  turns: number;
  shape?: Partial<Shape>;
  protocol?: Protocol;
  spansEach?: number;
}

interface Rates {
  'KB a span': number;
  'stored/s': number;
  'analysed/s': number;
}

const LOADS: Record<string, Load> = {
  protobuf: { turns: 3334 },
  JSON: { turns: 3334, protocol: 'json' },
  gRPC: { turns: 3334, protocol: 'grpc' },
  'one span a request': { turns: 1667, spansEach: 1 },
  'chats of 100 turns': { turns: 1000, shape: { turnsPerSession: 100 } },
  'results of 100 KB': { turns: 300, shape: { rows: 900 }, spansEach: 64 },
  '60 tools': { turns: 1000, shape: { tools: 60 } },
  Chinese: { turns: 3334, shape: { language: 'zh' } },
};

/** Everything is encoded first. Fails if a span or a planted leak is missing afterwards. */
export function prepareLoad({
  turns,
  shape,
  protocol = 'protobuf',
  spansEach = 512,
}: Load): (server: BenchServer) => Promise<Rates> {
  const now = Date.now();
  const generated = traces(now.toString(36), turns, { ...ORDINARY, ...shape }, now - turns * 500, now);
  const bodies = [...requests(generated, spansEach, protocol)];
  const spans = turns * SPANS_PER_TURN;
  const leaks = Array.from({ length: turns }, (_, turn) => turn).filter(hasLeak).length;

  return async (server) => {
    const countLeaks = async (): Promise<number> =>
      (await server.api<{ total: number }>('findings?rule=tool-error-in-reply')).total;
    const before = { spans: await server.analysed(), leaks: await countLeaks() };
    const started = performance.now();
    const rate = (): number => Math.round((spans * 1000) / (performance.now() - started));
    await sendAll(server, bodies, protocol);
    const stored = rate();
    const missingSpans = before.spans + spans - (await server.analysed());
    const analysed = rate();
    const missingLeaks = before.leaks + leaks - (await countLeaks());
    if (missingSpans || missingLeaks) throw new Error(`${missingSpans} spans and ${missingLeaks} leaks are missing`);
    const bytes = bodies.reduce((sum, body) => sum + body.length, 0);
    return { 'KB a span': Math.round(bytes / spans / 100) / 10, 'stored/s': stored, 'analysed/s': analysed };
  };
}

export async function run(only: string[]): Promise<void> {
  const table: Record<string, object> = {};
  for (const [name, load] of Object.entries(LOADS)) {
    if (only.length > 0 && !only.includes(name)) continue;
    table[name] = await withServer(async (server) => {
      await prepareLoad({ ...load, turns: 100 })(server);
      const before = await server.databaseBytes();
      const rates = await prepareLoad(load)(server);
      const bytes = Math.round(((await server.databaseBytes()) - before) / load.turns / SPANS_PER_TURN);
      return { ...rates, 'stored bytes a span': bytes, 'peak MB': server.peakMegabytes() };
    });
  }
  console.table(table);
}
