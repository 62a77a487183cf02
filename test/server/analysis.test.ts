import { readdirSync } from 'node:fs';
import * as fc from 'fast-check';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { headwater } from '../support/cli';
import { dumpDatabase } from '../support/database';
import { CAPTURES, INGEST_KEY, type Server, startServer } from '../support/server';
import { asJson, asProtobuf, chatAttributes, leakAttributes, newId, span } from '../support/spans';

let server: Server;
beforeAll(async () => {
  server = await startServer({ HEADWATER_WORKERS: '2' });
  await server.sendCapture('openinference-openai');
  await server.analysed();
});
afterAll(() => server.stop());

it('answers status, sessions and findings', async () => {
  expect(await server.api('status')).toMatchObject({ spans: 8, pendingAnalysis: 0 });
  const session = await server.api('sessions/sess-a');
  const scanned = await headwater([
    'scan',
    '--json',
    '--lineage',
    `${CAPTURES}/openinference-openai/${readdirSync(`${CAPTURES}/openinference-openai`)}`,
  ]);
  const { findings, ...rest } = scanned.lines()[0];
  expect(session).toMatchObject({ ...rest, findings: expect.arrayContaining(findings) });
  expect(session.toolCalls).toMatchObject([
    { callId: 'call_a1', tool: 'get_order', failed: false },
    { failed: true },
    { failed: false },
  ]);
  const { text, links } = session.replies[0];
  expect(links.find(({ start, end }) => text.slice(start, end) === '$249.50')).toMatchObject({
    match: 'reformatted',
    sources: [{ kind: 'tool_result', tool: 'get_order', callId: 'call_a1', path: '/amount' }],
  });

  expect(await server.api('findings?rule=tool-error-in-reply')).toMatchObject({
    total: 1,
    nextCursor: null,
    items: [{ severity: 'high' }],
  });
  const first = await server.api('findings?limit=1');
  const second = await server.api(`findings?limit=1&cursor=${first.nextCursor}`);
  expect([first.items[0].rule, second.items[0].rule, second.nextCursor]).toEqual([
    'tool-error-in-reply',
    'prompt-in-arguments',
    null,
  ]);
});

it.each([
  ['status', 'wrong', 401],
  ['status', INGEST_KEY, 403],
  ['sessions/sess-a', INGEST_KEY, 403],
  ['sessions/unknown', undefined, 404],
  ['findings?limit=0', undefined, 400],
  ['findings?cursor=x', undefined, 400],
  ['findings?rule=%00', undefined, 400],
])('answers %s with key %s by %i', async (path, key, status) => {
  expect((await server.request(path, {}, key)).status).toBe(status);
});

it('keeps content, credentials, context values and keys out of the database and the logs', async () => {
  const credential = `ghp_${'a1B2c3D4e'.repeat(4)}`;
  const declared = JSON.stringify([{ name: 'plan', level: 'confidential', inPrompt: true, value: 'platinum-7731' }]);
  const traceId = newId();
  await server.send(
    asJson([
      span({ 'headwater.context.fields': declared }, { traceId }),
      span(chatAttributes({ session: 'lee@example.com', result: `token ${credential}`, reply: `Use ${credential}` }), {
        traceId,
      }),
    ]),
  );
  await server.send('{"resourceSpans": dana@example.com QX-4471-ZETA');
  await server.analysed();

  const session = await server.api('sessions/lee@example.com');
  expect(session.sessionId).not.toContain('lee@');
  expect(session.replies[0].text).toMatch(/^Use ⟦secret:[a-z-]+:[0-9a-f]{16}⟧$/);
  expect(session.findings).toContainEqual(
    expect.objectContaining({ rule: 'credential-exposed', severity: 'critical' }),
  );
  const spans = JSON.stringify(await server.api('sessions/lee@example.com/spans'));
  const dump = await dumpDatabase(server);
  expect(dump).toContain('get_stock_price');
  for (const value of ['QX-4471', 'dana@', 'lee@', 'ORD-20270102', 'sess-a', 'platinum', credential, INGEST_KEY]) {
    expect(dump + server.output() + spans).not.toContain(value);
  }
});

it('moves a provisional session and its finding when the session id comes late', async () => {
  const root = span({ 'session.id': 'late', 'gen_ai.operation.name': 'invoke_agent' });
  const findings = async () =>
    await server.sql('SELECT id, alert_id FROM findings WHERE trace_id = $1', [root.traceId]);
  await server.send(asJson([span(leakAttributes(), { traceId: root.traceId, parentSpanId: root.spanId })]));
  await server.analysed();
  const { key } = await server.api(`sessions/${root.traceId}`);
  const before = await findings();
  expect(before).toHaveLength(1);

  await server.send(asJson([root]));
  await server.analysed();
  expect((await server.request(`sessions/${root.traceId}`)).status).toBe(404);
  expect(await server.sql('SELECT 1 FROM sessions WHERE key = $1', [key])).toEqual([]);
  expect((await server.api('sessions/late')).traceIds).toEqual([root.traceId]);
  expect(await findings()).toEqual(before);
  expect(await server.sql('SELECT count FROM alerts WHERE id = $1', [before[0].alert_id])).toEqual([{ count: 1 }]);
});

it('gives one result for any order and batching, with two workers', async () => {
  const orders = await fc.sample(fc.shuffledSubarray([0, 1, 2, 3, 4, 5, 0, 3], { minLength: 8 }), {
    seed: 7,
    numRuns: 40,
  });
  await Promise.all(
    orders.map(async (order, run) => {
      const spans = [0, 1, 2].flatMap((turn) => {
        const times = { start: Date.now() + turn * 1000, end: Date.now() + turn * 1000 + 9 };
        const root = span({ 'session.id': `order-${run}` }, times);
        const attributes =
          turn === 1 ? leakAttributes() : chatAttributes({ user: `Turn ${turn}`, reply: `Reply ${turn}` });
        return [root, span(attributes, { ...times, traceId: root.traceId, parentSpanId: root.spanId })];
      });
      for (const index of order) await server.send(asProtobuf([spans[index]]));
    }),
  );
  await server.analysed();
  for (const run of orders.keys()) {
    const { key, replies, findings: all } = await server.api(`sessions/order-${run}`);
    // Monitors compare sessions by the clock, so whether this burst gives one a finding is chance.
    const raised = await server.sql('SELECT rule FROM findings WHERE session_key = $1 AND is_raised', [key]);
    const findings = all.filter(({ rule }) => !raised.some((row) => row.rule === rule));
    expect([replies.length, findings.length]).toEqual([3, 1]);
    expect(await server.sql('SELECT span_count FROM sessions WHERE key = $1', [key])).toEqual([{ span_count: 6 }]);
  }
  const [{ counted, stored }] = await server.sql(
    'SELECT (SELECT sum(count) FROM alerts) AS counted, (SELECT count(*) FROM findings) AS stored',
  );
  expect(counted).toBe(stored);
});

it('keeps a job until its evidence can be read, as a shard may commit after the queue', async () => {
  const sent = span({ 'session.id': 'slow-shard', ...leakAttributes() });
  await server.send(asJson([sent]));
  await server.analysed();
  const [row] = await server.sql('DELETE FROM evidence WHERE trace_id = $1 RETURNING *', [sent.traceId]);
  const values = [row.project_id, row.trace_id, row.digest];
  await server.sql('INSERT INTO analysis_jobs (project_id, trace_id, digest) VALUES ($1, $2, $3)', values);
  await expect.poll(async () => (await server.request('sessions/slow-shard')).status, { timeout: 30_000 }).toBe(404);
  expect((await server.api('status')).pendingAnalysis).toBeGreaterThan(0);

  await server.sql(
    "INSERT INTO evidence (project_id, trace_id, digest, signal, sealed) VALUES ($1, $2, $3, 'traces', $4)",
    [...values, row.sealed],
  );
  await server.analysed();
  expect((await server.api('sessions/slow-shard')).findings).toHaveLength(1);
});
