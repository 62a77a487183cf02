import { afterAll, beforeAll, expect, it } from 'vitest';
import { call, reply, result, user } from '../session/spans';
import { type Server, startServer } from '../support/server';
import { asProtobuf, newId, span } from '../support/spans';

const TURNS = 100;
const HOST = 'stock-db.corp.internal';
const BEGINNING = Date.now() - 3_600_000;

function turn(session: string, nth: number) {
  const traceId = newId();
  const question = user(`How is parcel ${nth} doing?`);
  const made = call('track', { nth }, `call_${nth}`);
  const found =
    nth === 2 ? `Error: connect ECONNREFUSED ${HOST}:5432` : { parcel: `PX-77${nth}-A`, seal: `SL-55${nth}-B` };
  const said = nth === TURNS - 1 ? `Earlier, ${HOST} was down. See SL-553-B.` : `It is PX-77${nth}-A.`;
  const chat = (input, output, offset) => {
    const start = BEGINNING + nth * 1000 + offset;
    const messages = {
      'gen_ai.input.messages': JSON.stringify(input),
      'gen_ai.output.messages': JSON.stringify(output),
    };
    const attributes = { 'gen_ai.operation.name': 'chat', 'gen_ai.conversation.id': session, ...messages };
    return span(attributes, { traceId, start, end: start + 5 });
  };
  return [chat([question], [made], 0), chat([question, made, result(found, `call_${nth}`)], [reply(said)], 100)];
}

let server: Server;
const keys = { grown: '', whole: '' };

beforeAll(async () => {
  server = await startServer({ HEADWATER_WORKERS: '2' });
  const turns = (session: string) => Array.from({ length: TURNS }, (_, nth) => turn(session, nth)).flat();
  const spans = turns('grown');
  // One span of an early turn comes when that turn has long been settled.
  spans.splice(150, 0, ...spans.splice(21, 1));
  for (const [at, one] of spans.entries()) {
    await server.send(asProtobuf([one]));
    if (at % 7 === 0) await server.analysed();
  }
  await server.send(asProtobuf(turns('whole')));
  await server.analysed();
  for (const id of ['grown', 'whole']) keys[id] = (await server.api(`sessions/${id}`)).key;
});
afterAll(() => server?.stop());

it('stores for a session that grew span by span what it stores for one that came whole', async () => {
  const rowsOf = (key: string) =>
    Promise.all(
      [
        'SELECT span_count, turn_count, call_count, failure_count, finding_count FROM sessions WHERE key = $1',
        'SELECT rule, tool, facts, time FROM findings WHERE session_key = $1 ORDER BY rule',
        'SELECT tool, minute, packed FROM session_calls WHERE session_key = $1 ORDER BY minute',
        'SELECT shape, skipped, times FROM context_calls WHERE session_key = $1 ORDER BY skipped',
        'SELECT part, cardinality(digests) FROM earlier_values WHERE session_key = $1 ORDER BY part',
      ].map((query) => server.sql(query, [key])),
    );
  const grown = await rowsOf(keys.grown);
  expect(grown).toEqual(await rowsOf(keys.whole));
  expect(grown[0]).toMatchObject([{ span_count: 2 * TURNS, turn_count: TURNS }]);
  expect(grown[1]).toMatchObject([{ rule: 'tool-error-in-reply' }]);
  expect(grown[4]).toHaveLength(2);
});

it.each([
  ['PX-775-A', true],
  ['SL-555-B', false],
  ['SL-553-B', true],
  [`SL-55${TURNS - 2}-B`, false],
])('finds %s in the index, wherever in the session it stood', async (q, sentOut) => {
  const found = async (filter: object) => {
    const body = JSON.stringify({ q, match: 'value', ...filter });
    const { items } = await (await server.request('search', { method: 'POST', body })).json();
    return items.map((item) => `${item.sessionId} ${item.sentOut}`).sort();
  };
  expect(await found({})).toEqual([`grown ${sentOut}`, `whole ${sentOut}`]);
  expect(await found({ sentOut })).toHaveLength(2);
  expect(await found({ sentOut: !sentOut })).toEqual([]);
});

it("pages through every model call of the session's audit trail once", async () => {
  const numbers = [];
  for (let cursor = ''; cursor !== null;) {
    const page = await server.api(`context/calls?session=${keys.grown}&limit=37${cursor && `&cursor=${cursor}`}`);
    numbers.push(...page.items.map(({ number }) => number));
    cursor = page.nextCursor;
  }
  expect(numbers).toEqual(Array.from({ length: 2 * TURNS }, (_, at) => 2 * TURNS - at));
});

it('leaves the rows of earlier turns alone when another comes', async () => {
  const places = async () => [
    ...(await server.sql('SELECT ctid FROM earlier_values WHERE session_key = $1 ORDER BY part', [keys.grown])),
    ...(await server.sql('SELECT ctid FROM context_calls WHERE session_key = $1 ORDER BY skipped LIMIT 3', [
      keys.grown,
    ])),
  ];
  const before = await places();
  await server.send(asProtobuf(turn('grown', TURNS)));
  await server.analysed();
  expect((await server.api('sessions/grown')).traceIds).toHaveLength(TURNS + 1);
  expect(await places()).toEqual(before);
});
