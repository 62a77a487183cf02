import { afterAll, beforeAll, expect, test } from 'vitest';
import { startReceiver } from '../support/receivers';
import { ADMIN, type Server, startServer } from '../support/server';
import { asJson, chatAttributes, newId, span } from '../support/spans';
import { client, eventually, leak } from './support';

const receiver = await startReceiver();
let server: Server;
let app: Awaited<ReturnType<typeof client>>;
let channel: { id: string };

const told = (agent: string) => app.told(channel, agent);

beforeAll(async () => {
  server = await startServer({ HEADWATER_ALLOW_PRIVATE_CHANNELS: '127.0.0.1', HEADWATER_WORKERS: '2' });
  app = await client(server);
  const settings = { url: receiver.url };
  channel = await app.admin('POST', 'channels', { name: 'all', kind: 'webhook', minSeverity: 'low', settings });
});
afterAll(async () => {
  await server?.stop();
  receiver.stop();
});

test('repeats are one alert and one message, and only a recurrence reopens it', async () => {
  const first = leak('repeats');
  await app.send(first, leak('repeats'));
  await app.send(first, leak('repeats'));
  const alert = await app.alertOf('repeats');
  expect(alert).toMatchObject({ count: 3, status: 'open', severity: 'high' });
  expect(alert.trend.reduce((sum: number, count: number) => sum + count)).toBe(3);

  await app.triage('repeats', 'resolve');
  await app.send(first);
  expect(await app.alertOf('repeats')).toMatchObject({ count: 3, status: 'resolved' });
  await app.send(leak('repeats'));
  expect(await app.alertOf('repeats')).toMatchObject({ count: 4, status: 'open' });
  expect(await told('repeats')).toEqual(['opened', 'resolved', 'reopened']);
});

test('a finding that moves to another session is no news', async () => {
  const child = leak('moves');
  await app.send(child);
  await app.triage('moves', 'resolve');
  const [before] = (await server.api('findings?agent=moves')).items;
  const { traceId, spanId, resource } = child;
  await app.send(span({ 'session.id': 'late' }, { traceId, resource, parentSpanId: spanId }));
  const [after] = (await server.api('findings?agent=moves')).items;
  expect([after.id, after.sessionKey === before.sessionKey]).toEqual([before.id, false]);
  expect(await app.alertOf('moves')).toMatchObject({ count: 1, status: 'resolved' });
  expect(await told('moves')).toEqual(['opened', 'resolved']);
});

test('it is shown at once, and announced when the root arrives', async () => {
  const child = leak('rooted', { parentSpanId: newId(8) });
  await app.send(child);
  expect([(await app.alertOf('rooted')).count, await told('rooted')]).toEqual([1, []]);
  await app.send(span({}, { traceId: child.traceId, spanId: child.parentSpanId, resource: child.resource }));
  expect(await told('rooted')).toEqual(['opened']);
});

test('a finding that was resolved while it waited does not reopen its alert', async () => {
  const child = leak('quick', { parentSpanId: newId(8) });
  await app.send(child);
  await app.triage('quick', 'resolve');
  await app.send(span({}, { traceId: child.traceId, spanId: child.parentSpanId, resource: child.resource }));
  expect([(await app.alertOf('quick')).status, await told('quick')]).toEqual(['resolved', []]);
});

test('or when the trace has gone quiet, unless it was withdrawn meanwhile', async () => {
  const withdrawn = leak('withdrawn', { parentSpanId: newId(8) }, 'w');
  await app.send(leak('rootless', { parentSpanId: newId(8) }), withdrawn);
  const user = 'Why does Error: connect ECONNREFUSED billing-db.corp.internal:5432 come up?';
  const earlier = { resource: withdrawn.resource, start: withdrawn.start - 9000, end: withdrawn.start - 8000 };
  await app.send(span(chatAttributes({ session: 'w', user }), earlier));
  expect(await app.alertOf('withdrawn')).toBeUndefined();
  await server.sql(`UPDATE findings SET settle_at = now() WHERE settle_at IS NOT NULL`);
  await eventually(() => told('rootless')).toEqual(['opened']);
  expect(await told('withdrawn')).toEqual([]);
});

test('an import tells nobody, and live traffic then does', async () => {
  const body = JSON.stringify(asJson([leak('imported')]));
  await server.request('import?name=past.json', { method: 'POST', body });
  await server.analysed();
  expect([(await app.alertOf('imported')).count, await told('imported')]).toEqual([1, []]);
  await app.send(leak('imported'));
  expect(await told('imported')).toEqual(['opened']);
});

test('acknowledged, it notifies at tenfold; snoozed, when it wakes', async () => {
  await app.send(leak('spreads'));
  await app.triage('spreads', 'acknowledge');
  await app.send(...Array.from({ length: 8 }, () => leak('spreads')));
  expect(await told('spreads')).toEqual(['opened']);
  await app.send(leak('spreads'));
  await app.triage('spreads', 'snooze', { until: new Date(Date.now() + 3600_000) });
  await app.send(leak('spreads'));
  expect(await told('spreads')).toEqual(['opened', 'spread']);
  await server.sql(`UPDATE alerts SET due_at = now() WHERE agent = 'spreads'`);
  await eventually(() => told('spreads')).toEqual(['opened', 'spread', 'woke']);
});

test('triage is checked, kept in the history and logged', async () => {
  const { id } = await app.alertOf('spreads');
  await app.triage('spreads', 'assign', { assignee: ADMIN.email });
  expect((await server.api(`alerts/${id}`)).history[0]).toMatchObject({ event: 'assigned', assignee: ADMIN.email });
  expect((await server.api(`alerts?assignee=${ADMIN.email}`)).total).toBe(1);
  expect(await server.sql(`SELECT subject FROM access_log WHERE action = 'alert.assign'`)).toEqual([{ subject: id }]);
  expect(await app.refusal('alerts/triage', { ids: [id], action: 'assign', assignee: 'x@example.com' })).toContain(
    'not an analyst',
  );
  expect(await app.refusal('alerts/triage', { ids: [id], action: 'snooze', until: new Date(0) })).toContain('future');
  expect(await app.refusal('alerts/triage', { ids: [id, newId()], action: 'resolve' })).toContain('not of an alert');
  expect(await app.refusal('alerts?status=opne')).toContain('status');
  expect((await app.alertOf('spreads')).status).toBe('open');
});

test('a false positive offers the narrowest exception, which silences that and no more', async () => {
  const failing = (host: string) => {
    const attributes = chatAttributes({
      result: `Error: connect ECONNREFUSED ${host}`,
      reply: `I could not reach ${host}.`,
    });
    return span(attributes, { resource: { 'service.name': 'benign' } });
  };
  await app.send(failing('one.corp.internal'), failing('one.corp.internal'));
  const { id } = await app.alertOf('benign');
  const proposed = await server.api(`alerts/${id}/exception`);
  expect(proposed).toMatchObject({ agent: 'benign', tool: 'look_up', value: expect.stringContaining('one.corp') });
  await app.triage('benign', 'false_positive', { exception: { reason: 'A public status host' } });
  await app.send(failing('one.corp.internal'));
  expect(await app.alertOf('benign')).toMatchObject({ count: 2, status: 'false_positive' });
  await app.send(failing('two.corp.internal'));
  expect(await app.alertOf('benign')).toMatchObject({ count: 3, status: 'open' });
  expect(await told('benign')).toEqual(['opened', 'false_positive', 'reopened']);
  expect((await server.api(`alerts/${id}/exception`)).value).toBeUndefined();
});

test('running counts equal the findings after concurrent batches', async () => {
  const spans = Array.from({ length: 300 }, (_, n) =>
    leak(`busy-${n % 3}`, { start: Date.now() - n * 1000 }, `s${n % 42}`),
  );
  await Promise.all(Array.from({ length: 12 }, (_, part) => app.send(...spans.slice(part * 20, part * 20 + 80))));
  const kept = 'SELECT id, count, severity, first_seen_at, last_seen_at FROM alerts WHERE count <> 0 ORDER BY 1';
  const counted = `SELECT alert_id AS id, count(*)::int, max(severity) AS severity, min(time) AS first_seen_at,
    max(time) AS last_seen_at FROM (SELECT * FROM findings OFFSET 0) gathered GROUP BY 1 ORDER BY 1`;
  expect(await server.sql(kept)).toEqual(await server.sql(counted));
  expect(await told('busy-1')).toEqual(['opened']);
  expect(server.output()).not.toContain('failed');
});
