import { setTimeout as sleep } from 'node:timers/promises';
import { prepareLoad } from './ingest';
import { pagesOf } from './pages';
import { requests, sendAll } from './send';
import { type BenchServer, withServer } from './server';
import { percentile, sample, timed } from './timing';
import { bookingId, ORDINARY, SPANS_PER_TURN, sessionId, traces } from './workload';

const SEED = 'million';
const TURNS = Math.ceil(Number(process.env.BENCH_SPANS ?? 1_000_000) / SPANS_PER_TURN);
const PERIOD_MS = 20 * 24 * 3600_000;
const SAMPLES = 20;

type Open = Awaited<ReturnType<BenchServer['browse']>>;
type Table = Record<string, object>;

const summary = (times: number[]): object => ({ 'median ms': percentile(times, 50), 'p95 ms': percentile(times, 95) });
const someTurn = (): number => Math.floor(Math.random() * TURNS);

async function fill(server: BenchServer): Promise<void> {
  if ((await server.analysed()) >= TURNS * SPANS_PER_TURN) return;
  console.error('Filling the database, which takes minutes. BENCH_DATA=FOLDER keeps it for the next run.');
  const now = Date.now();
  await sendAll(server, requests(traces(SEED, TURNS, ORDINARY, now - PERIOD_MS, now), 512, 'protobuf'));
  await server.analysed();
}

async function timePages(open: Open, pages: string[]): Promise<Table> {
  const table: Table = {};
  for (const page of pages) {
    const view = async (): Promise<string> => (await open(`/p/default${page}`)).text();
    await sample(2, view);
    table[page.slice(0, 70) || '/'] = summary(await sample(SAMPLES, view));
  }
  return table;
}

/** Each sample asks for something new, so that no cache answers. */
async function timeLookUps(server: BenchServer, open: Open): Promise<Table> {
  const search = (q: string): Promise<unknown> => server.api('search', { q });
  const session = (): string => sessionId(SEED, someTurn(), ORDINARY);
  const key = async (): Promise<string> => (await server.api<{ key: string }>(`sessions/${session()}`)).key;
  const keys = await Promise.all(Array.from({ length: 2 * SAMPLES + 2 }, key));
  // The server remembers the last twenty sessions that it opened.
  await sample(SAMPLES, key);
  const work: Record<string, () => Promise<unknown>> = {
    'session with lineage, API': () => server.api(`sessions/${session()}`),
    'session with lineage, page': async () => (await open(`/p/default/sessions/${keys.pop()}`)).text(),
    'search for a value in one session': () => search(bookingId(SEED, someTurn())),
    'search for a value in 3% of sessions': () => search('fares-db.prod.internal'),
    'search for a value in every session': () => search('STF-2209-OTTER'),
    'search for free text, first page': () => search('what became of'),
  };
  const table: Table = {};
  for (const [name, once] of Object.entries(work)) {
    await sample(2, once);
    table[name] = summary(await sample(SAMPLES, once));
  }
  return table;
}

function periodOf(spans: number): { from: Date; to: Date } {
  const to = Date.now() - PERIOD_MS / 4;
  return { from: new Date(to - (PERIOD_MS * spans) / (TURNS * SPANS_PER_TURN)), to: new Date(to) };
}

async function timeBacktest(open: Open): Promise<Table> {
  const { from, to } = periodOf(100_000);
  const table: Table = {};
  for (const rule of ['tool-error-in-reply', undefined]) {
    const init = { method: 'POST', body: JSON.stringify({ from, to, rule }) };
    const ms = await timed(async () => {
      const reports = await (await open('/api/v1/config/backtest?project=default', init)).text();
      if (!reports.includes('"done":true')) throw new Error(`The backtest did not finish: ${reports.slice(-300)}`);
    });
    table[`backtest of 100,000 spans, ${rule ? 'leak rules' : 'every rule'}`] = { ms };
  }
  return table;
}

/** Text that no session holds makes a search read its whole period. */
async function timeFruitlessSearch(server: BenchServer): Promise<Table> {
  const { from, to } = periodOf(100_000);
  const ms = await timed(() => server.api('search', { q: 'nobody said this', from, to }));
  return { 'search of 100,000 spans for absent text': { ms } };
}

async function timePagesUnderLoad(server: BenchServer, open: Open, pages: string[]): Promise<Table> {
  const load = prepareLoad({ turns: 6668 });
  let isLoading = true;
  const loaded = load(server).finally(() => {
    isLoading = false;
  });
  const times: number[] = [];
  for (let index = 0; isLoading; index++, await sleep(50)) {
    times.push(await timed(async () => (await open(`/p/default${pages[index % pages.length]}`)).text()));
  }
  await loaded;
  return { [`${times.length} pages during full-rate ingest`]: summary(times) };
}

async function warmRates(server: BenchServer): Promise<object> {
  await prepareLoad({ turns: 3334 })(server);
  return prepareLoad({ turns: 3334 })(server);
}

export async function run(only: string[]): Promise<void> {
  const wants = (part: string): boolean => only.length === 0 || only.includes(part);
  const empty = wants('ingest') && (await withServer(warmRates));
  await withServer(async (server) => {
    await fill(server);
    const spans = await server.analysed();
    console.log(`${spans} spans, ${Math.round((await server.databaseBytes()) / spans)} bytes each`);
    const [open, pages] = [await server.browse(), await pagesOf(server)];
    if (wants('pages')) console.table(await timePages(open, pages));
    if (wants('look-ups')) console.table(await timeLookUps(server, open));
    if (wants('backtest')) console.table({ ...(await timeBacktest(open)), ...(await timeFruitlessSearch(server)) });
    if (!empty) return;
    console.table({ 'empty database': empty, 'full database': await warmRates(server) });
    console.table(await timePagesUnderLoad(server, open, pages));
  }, process.env.BENCH_DATA);
}
