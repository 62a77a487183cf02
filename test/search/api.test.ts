import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { sha256, signedIn } from '../access/support';
import { API_KEY, INGEST_KEY, type Server, startServer } from '../support/server';
import { asJson, chatAttributes, span } from '../support/spans';
import { AWS_KEY, CROWD, conversations, EMAIL, PASSWORD, STAFF_CODE } from './conversations';

const VIEWER_KEY = 'test-viewer-key-0123456789abcdef';
let server: Server;

beforeAll(async () => {
  server = await startServer();
  await server.importTranscripts(conversations);
  await server.sql(
    "INSERT INTO api_keys (id, project_id, name, scopes, hash, hint, created_by) VALUES ('v', 1, 'viewer', '{read}', $1, '', '')",
    [sha256(VIEWER_KEY)],
  );
  await server.analysed();
});
afterAll(() => server?.stop());

const post = (body: object, key = API_KEY, path = 'search') =>
  server.request(path, { method: 'POST', body: JSON.stringify(body) }, key);
const page = async (body: object, key = API_KEY) => (await post(body, key)).json();
const outline = ({ sessionId, sentOut }) => (sentOut ? `${sessionId} sent` : sessionId);
const found = async (q: string, more = {}, key = API_KEY) => (await page({ q, ...more }, key)).items.map(outline);
const streamed = async (body: object, key = API_KEY) =>
  (await (await post(body, key, 'search/stream')).text())
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

test.each([
  [EMAIL, 'value', ['saw', 'replied sent', 'smuggled sent']],
  [`\ufeff ${EMAIL.toUpperCase()}\r\n`, 'value', ['saw', 'replied sent', 'smuggled sent']],
  ['ord_20270102', 'value', ['saw', 'replied sent', 'smuggled']],
  ['collector.example', 'value', ['smuggled sent']],
  [AWS_KEY, 'value', ['key sent']],
  [PASSWORD, 'text', ['password']],
  ['ORD-2027010', 'text', ['saw', 'replied sent', 'longer', 'smuggled']],
  ['r.haddad@exam', 'text', ['saw', 'replied sent', 'smuggled sent']],
  ['VALUED  customer', 'text', ['saw sent']],
  ['alued', 'text', ['saw sent']],
  ['"fast" lane', 'text', ['longer']],
  ['"tier_name": "Summit"', 'text', ['saw', 'replied', 'smuggled']],
  ['帐篷今天', 'text', ['chinese']],
  ['多云', 'text', ['chinese sent']],
  ['smuggled', 'text', ['smuggled']],
  ['.*', 'text', []],
  ['no\0such\ud800thing', 'text', []],
])('%j is matched as %s', async (q, match, sessions) => {
  const answer = await page({ q });
  expect(answer).toMatchObject({ match, nextCursor: null });
  expect(answer.items.map(outline)).toEqual(sessions);
});

test('a session is found by each of its ids', async () => {
  const sent = span({ ...chatAttributes({ session: 'by-ids' }), 'user.id': 'user-4417' });
  await server.send(asJson([sent]));
  await server.analysed();
  const { key } = await server.api('sessions/by-ids');
  for (const id of [sent.traceId, sent.spanId.toUpperCase(), 'user-4417', 'by-ids', key])
    for (const match of ['value', 'text']) expect(await found(id, { match })).toEqual(['by-ids']);
});

test.each(['value', 'text'])('pages of a %s search hold each session once, newest first', async (match) => {
  const items: { sessionKey: string; endedAt: string }[] = [];
  let cursor = null;
  do {
    const answer = await page({ q: STAFF_CODE, match, limit: 17, cursor });
    items.push(...answer.items);
    cursor = answer.nextCursor;
  } while (cursor);
  expect(new Set(items.map(({ sessionKey }) => sessionKey)).size).toBe(conversations.length);
  const times = items.map(({ endedAt }) => endedAt);
  expect(times).toHaveLength(conversations.length);
  expect(times).toEqual(times.toSorted().reverse());

  expect(await found(STAFF_CODE, { match, sentOut: true })).toEqual(['told-code sent']);
  expect(await found(EMAIL, { match, sentOut: false })).toEqual(['saw']);
  const yesterday = new Date(Date.now() - 24 * 3_600_000);
  expect(await found(EMAIL, { match, from: yesterday })).toEqual(['saw', 'replied sent']);
  expect(await found(EMAIL, { match, to: yesterday })).toEqual(['smuggled sent']);
});

test.each([
  ['hold nothing like it', "'{}'"],
  ['share its bucket', 'buckets'],
])('a value is found behind many newer sessions that %s', async (_, buckets) => {
  const { key } = await server.api('sessions/saw');
  await server.sql(
    `INSERT INTO session_values (project_id, session_key, ended_at, digests, buckets)
     SELECT 1, 'decoy' || n, now(), '{}', ${buckets} FROM session_values, generate_series(1, 1500) n WHERE session_key = $1`,
    [key],
  );
  onTestFinished(async () => void (await server.sql("DELETE FROM session_values WHERE session_key LIKE 'decoy%'")));
  for (const match of ['value', 'text'])
    expect(await found(EMAIL, { match })).toEqual(['saw', 'replied sent', 'smuggled sent']);
});

test('the stream gives masked snippets, destinations, progress and totals', async () => {
  const reports = await streamed({ q: EMAIL });
  expect(JSON.stringify(reports).toLowerCase()).not.toContain('haddad');
  const [, replied, smuggled] = reports.flatMap(({ items }) => items);
  expect(replied.details.snippet.excerpt.text).toBe('We write to N••••••••••@EXAMPLE.ORG about ord 20270102.');
  expect(smuggled.details).toMatchObject({
    snippet: { role: 'argument', label: '/url', isEncoded: true },
    origin: { role: 'tool_result', tool: 'get_customer' },
    exits: [{ tool: 'fetch_page', domains: ['collector.example'] }],
  });
  expect((await streamed({ q: STAFF_CODE })).at(-1).totals).toMatchObject({
    sessions: conversations.length,
    sentOut: 1,
  });
  const { progress } = (await streamed({ q: 'nowhere at all' })).at(-1);
  expect(progress.scanned).toBe(progress.total);
  expect(progress.total).toBeGreaterThan(CROWD);
});

test("a viewer's search cannot tell a masked value from one that is absent", async () => {
  const ending = async (q: string) => {
    const reports = await streamed({ q }, VIEWER_KEY);
    return { ...reports.at(-1), items: reports.flatMap(({ items }) => items) };
  };
  const absent = await ending('nobody@nowhere.example');
  const encoded = Buffer.from(EMAIL).toString('base64');
  for (const q of [
    EMAIL,
    'oor.hadd',
    'n@example.org',
    encoded,
    encoded.slice(4, 16),
    STAFF_CODE,
    '2209',
    AWS_KEY,
    PASSWORD,
  ])
    expect(await ending(q), q).toEqual(absent);
  expect((await post({ q: EMAIL, match: 'value' }, VIEWER_KEY)).status).toBe(403);
  const { nextCursor } = await page({ q: STAFF_CODE });
  expect((await post({ q: STAFF_CODE, cursor: nextCursor }, VIEWER_KEY)).status).toBe(403);
  expect(await found('ORD-202701029', {}, VIEWER_KEY)).toEqual(['longer']);
  expect(await found('多云', {}, VIEWER_KEY)).toEqual(['chinese sent']);

  const [{ sessionKey, details }] = (await streamed({ q: EMAIL }))[0].items;
  const selected = { sessionKey, ...details.snippet.selection };
  expect((await page({ selected })).items).toHaveLength(3);
  expect(await page({ selected }, VIEWER_KEY)).toEqual({ error: expect.stringContaining('only an analyst') });
});

test('bad input gets a clear refusal', async () => {
  const selected = { sessionKey: 'none', step: 's' };
  for (const body of [{}, { q: ' ' }, { q: 7 }, { q: 'x'.repeat(10_001) }, { q: 'x', cursor: 'x' }, { selected }])
    for (const path of ['search', 'search/stream']) expect((await post(body, API_KEY, path)).status).toBe(400);
  expect((await post({ q: 'x' }, INGEST_KEY)).status).toBe(403);
  expect(await found('(['.repeat(5000))).toEqual([]);
});

test("searches are in the access log without credentials, and never in the server's output", async () => {
  await Promise.all([AWS_KEY, PASSWORD, '帐篷今天'].map((q) => page({ q })));
  const admin = await signedIn(server);
  const { items } = await (await admin.api('access-log?kind=searches&limit=1000')).json();
  expect(items).toContainEqual(expect.objectContaining({ action: 'search.unmasked', detail: '帐篷今天' }));
  expect(items).toContainEqual(expect.objectContaining({ detail: expect.stringContaining('⟦secret:password:') }));
  for (const secret of [AWS_KEY, PASSWORD, EMAIL])
    expect(JSON.stringify(items) + server.output()).not.toContain(secret);
});

test('a value is still found after its content has expired, and no longer once its records have', async () => {
  const { key } = await server.api('sessions/replied');
  const age = async (days: number) => {
    await server.sql('UPDATE sessions SET last_arrival_at = now() - make_interval(days => $2) WHERE key = $1', [
      key,
      days,
    ]);
    await server.sql('UPDATE extracts SET arrived_at = now() - make_interval(days => $2) WHERE session_key = $1', [
      key,
      days,
    ]);
    await server.sql(`INSERT INTO retention_policies (project_id, content_hours, record_days) VALUES (1, 24, 30)
      ON CONFLICT (project_id) DO UPDATE SET content_hours = 24, record_days = 30, sweep_at = now()`);
  };
  await age(2);
  await vi.waitFor(async () => expect((await page({ q: 'We write to' })).unread).toBe(1), 30_000);
  expect(await found('We write to')).toEqual([]);
  for (const match of ['value', 'text'])
    expect(await found(EMAIL, { match })).toEqual(['saw', 'replied sent', 'smuggled sent']);
  await age(31);
  const rows = () => server.sql('SELECT FROM session_values WHERE session_key = $1', [key]);
  await vi.waitFor(async () => expect(await rows()).toEqual([]), 30_000);
  expect(await found(EMAIL)).toEqual(['saw', 'smuggled sent']);
});
