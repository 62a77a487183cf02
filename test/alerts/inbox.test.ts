import { readFileSync } from 'node:fs';
import pg from 'pg';
import { Webhook } from 'standardwebhooks';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { dumpDatabase } from '../support/database';
import { startMailbox, startReceiver } from '../support/receivers';
import { ADMIN, type Server, startServer } from '../support/server';
import { asJson, chatAttributes, newId, span } from '../support/spans';
import { client, eventually, leak, type Queued } from './support';

const [receiver, mailbox] = await Promise.all([startReceiver(), startMailbox()]);
let server: Server;
let app: Awaited<ReturnType<typeof client>>;
let all: { id: string; generated: { secret: string } };

const addChannel = (name: string, more: object) =>
  app.admin('POST', 'channels', { name, kind: 'webhook', settings: { url: `${receiver.url}/${name}` }, ...more });
const told = async (agent: string, channel = all) =>
  (await app.queued(channel, agent)).map(({ message }: Queued) => message.event);
const statuses = async (channel: { id: string }) => (await app.queued(channel)).map(({ status }: Queued) => status);
const refusal = async (path: string, body?: object) =>
  (await (await server.request(path, body && { method: 'POST', body: JSON.stringify(body) })).json()).error;

beforeAll(async () => {
  server = await startServer({ HEADWATER_ALLOW_PRIVATE_CHANNELS: '127.0.0.1', HEADWATER_WORKERS: '2' });
  app = await client(server);
  all = await addChannel('all', { minSeverity: 'low' });
});
afterAll(async () => {
  await server?.stop();
  receiver.stop();
  mailbox.stop();
});

describe('alerts', () => {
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
    await server.sql(`UPDATE findings SET settle_at = settle_at - interval '1 minute'`);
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
    expect(await refusal('alerts/triage', { ids: [id], action: 'assign', assignee: 'x@example.com' })).toContain(
      'not an analyst',
    );
    expect(await refusal('alerts/triage', { ids: [id], action: 'snooze', until: new Date(0) })).toContain('future');
    expect(await refusal('alerts/triage', { ids: [id, newId()], action: 'resolve' })).toContain('not of an alert');
    expect(await refusal('alerts?status=opne')).toContain('status');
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
      max(time) AS last_seen_at FROM findings GROUP BY 1 ORDER BY 1`;
    expect(await server.sql(kept)).toEqual(await server.sql(counted));
    expect(await told('busy-1')).toEqual(['opened']);
    expect(server.output()).not.toContain('failed');
  });
});

describe('channels', () => {
  const routingKey = 'R'.repeat(32);
  let mail: { id: string };

  test('each kind gets names and a link in its own format, and no content', async () => {
    const agents = ['formats'];
    await addChannel('siem', {
      agents,
      settings: { url: `${receiver.url}/siem`, format: 'OCSF', authorization: 'Splunk t0ken' },
    });
    await addChannel('slack', { agents, kind: 'slack' });
    await addChannel('pager', { agents, kind: 'pagerduty', settings: { url: `${receiver.url}/pager`, routingKey } });
    const smtp = { host: '127.0.0.1', port: mailbox.port, encryption: 'none', user: 'hw', password: 'mail-password' };
    mail = await addChannel('mail', {
      agents,
      kind: 'email',
      settings: { ...smtp, from: 'hw@example.com', to: ['sec@example.com'] },
    });
    await app.send(leak('formats'));
    await app.triage('formats', 'resolve');
    await eventually(async () => (await server.api('deliveries?status=pending')).items).toEqual([]);

    const { id } = await app.alertOf('formats');
    const url = `${server.url}/p/default/alerts?alert=${id}`;
    const [signed] = receiver.at('/all').filter(({ json }) => json.data.id === id);
    expect(
      new Webhook(all.generated.secret).verify(signed.body, signed.headers as Record<string, string>),
    ).toMatchObject({
      type: 'alert.opened',
      data: { url, rule: 'tool-error-in-reply', agent: 'formats', tool: 'look_up', count: 1 },
    });
    expect(receiver.at('/siem')).toMatchObject([
      {
        json: {
          class_uid: 2004,
          type_uid: 200401,
          severity_id: 4,
          status_id: 1,
          finding_info: { uid: id, src_url: url },
        },
      },
      { json: { type_uid: 200403, status_id: 4 }, headers: { authorization: 'Splunk t0ken' } },
    ]);
    const event = { routing_key: routingKey, dedup_key: `headwater-${id}` };
    expect(receiver.at('/pager').map(({ json }) => json)).toMatchObject([
      { ...event, event_action: 'trigger', client_url: url, payload: { severity: 'error', source: 'formats' } },
      { ...event, event_action: 'resolve' },
    ]);
    expect(receiver.at('/slack')[0].body).toContain(url);
    expect(mailbox.mails[0]).toEqual({ to: ['sec@example.com'], user: 'hw', text: expect.stringContaining(url) });
    const everything = JSON.stringify([['/all', '/siem', '/pager', '/slack'].map(receiver.at), mailbox.mails]);
    expect(everything).not.toMatch(/billing-db|ECONNREFUSED|Look it up/);
  });

  test('secrets are sealed, kept through an edit, and never follow it to another place', async () => {
    const visible = (await dumpDatabase(server)) + JSON.stringify(await server.api('channels')) + server.output();
    for (const secret of [all.generated.secret, routingKey, 'mail-password', 't0ken', receiver.url])
      expect(visible).not.toContain(secret);

    const settings = {
      host: '127.0.0.1',
      port: mailbox.port,
      encryption: 'none',
      user: 'hw',
      from: 'hw@example.com',
      to: ['new@example.com'],
    };
    await app.admin('PATCH', `channels/${mail.id}`, { settings });
    expect(await app.admin('POST', `channels/${mail.id}/test`)).toEqual({ delivered: true, result: 'Accepted' });
    await app.admin('PATCH', `channels/${mail.id}`, { settings: { ...settings, host: 'localhost' } });
    expect((await app.admin('POST', `channels/${mail.id}/test`)).delivered).toBe(false);
    expect(await refusal('channels', { name: 'x' })).toContain('administer');
    expect((await addChannel('all', {})).error).toContain('Another channel');
    expect((await addChannel('bad', { settings: { url: 'file:///x' } })).error).toContain('settings.url');
  });

  test("routes by severity and agent, and by a rule's own channels", async () => {
    const grave = await addChannel('grave', { minSeverity: 'critical' });
    const other = await addChannel('other', { agents: ['someone-else'] });
    const off = await addChannel('off', { enabled: false });
    const named = await addChannel('named', { minSeverity: null });
    const rules = { 'tool-error-in-reply': { overrides: [{ agent: 'routed', channels: ['named'] }] } };
    expect(
      (await app.admin('PATCH', 'config', { note: 'Route', yaml: JSON.stringify({ rules }) })).error,
    ).toBeUndefined();
    await app.send(leak('routed'), leak('unrouted'));
    expect(
      await Promise.all([grave, other, off, named].map(async (channel) => (await app.queued(channel)).length)),
    ).toEqual([0, 0, 0, 1]);
    expect(await told('routed', named)).toEqual(['opened']);
  });

  test('a failure is retried under the same id and in order, while a dead receiver delays nobody', async () => {
    receiver.answers['/dead'] = () => {};
    receiver.answers['/flaky'] = (response) => response.writeHead(503, { 'retry-after': 600 }).end();
    const dead = await addChannel('dead', { agents: ['retried'] });
    const flaky = await addChannel('flaky', { agents: ['retried'] });
    await app.send(leak('retried'));
    await app.triage('retried', 'resolve');
    await eventually(async () => (await app.queued(all, 'retried')).at(-1).status).toBe('delivered');
    await eventually(async () => (await app.queued(flaky))[0].result).toBe('HTTP 503');
    expect(await statuses(dead)).toEqual(['pending', 'pending']);
    const [waiting, behind] = await app.queued(flaky);
    expect([Date.parse(waiting.nextAttemptAt) > Date.now() + 500_000, behind.attempts]).toEqual([true, 0]);

    delete receiver.answers['/flaky'];
    await app.admin('POST', `deliveries/${waiting.id}/retry`);
    await eventually(() => statuses(flaky)).toEqual(['delivered', 'delivered']);
    expect(receiver.at('/flaky').map(({ headers }) => headers['webhook-id'])).toEqual(
      [waiting, waiting, behind].map(({ message }) => message.id),
    );
    await app.admin('DELETE', `channels/${dead.id}`);
    expect(await statuses(dead)).toEqual([]);
  });

  test('two servers send each message once', async () => {
    const secretKey = readFileSync(`${server.env.HEADWATER_DATA}/secret.key`, 'utf8').trim();
    const env = {
      DATABASE_URL: server.databaseUrl,
      HEADWATER_SECRET_KEY: secretKey,
      HEADWATER_ALLOW_PRIVATE_CHANNELS: '127.0.0.1',
    };
    const second = await startServer(env, ['--only', 'worker']);
    try {
      receiver.answers['/shared'] = (response) => setTimeout(() => response.end(), 30);
      const shared = await addChannel('shared', {});
      await app.send(...Array.from({ length: 40 }, (_, n) => leak(`fleet-${n}`)));
      await eventually(() => statuses(shared)).toEqual(Array(40).fill('delivered'));
      const links = receiver.at('/shared').map(({ json }) => new URL(json.data.url));
      expect([links.length, new Set(links.map(({ search }) => search)).size]).toEqual([40, 40]);
    } finally {
      await second.stop();
    }
  });

  test('the feed skips nothing, though an event commits after a later one', async () => {
    const uids: string[] = [];
    let cursor = '';
    async function catchUp() {
      for (let hasMore = true; hasMore; ) {
        const page = await server.api(`ocsf?limit=17&cursor=${cursor}`);
        uids.push(...page.items.map((item: { metadata: { uid: string } }) => item.metadata.uid));
        [cursor, hasMore] = [page.nextCursor, page.hasMore];
      }
    }
    const slow = new pg.Client(server.databaseUrl);
    await slow.connect();
    await slow.query(`BEGIN; INSERT INTO alert_events (project_id, alert_id, time, message)
      SELECT project_id, alert_id, time, message || '{"id": "slow"}' FROM alert_events LIMIT 1`);
    await app.send(leak('fed'));
    await catchUp();
    await slow.query('COMMIT');
    await slow.end();
    await catchUp();
    const stored = await server.sql(`SELECT message->>'id' AS id FROM alert_events WHERE position IS DISTINCT FROM 0`);
    expect(uids.at(-1)).toBe('slow');
    expect(uids.toSorted()).toEqual(stored.map(({ id }) => id).sort());
    expect(await refusal('ocsf?cursor=abc')).toContain('cursor');
  });
});
