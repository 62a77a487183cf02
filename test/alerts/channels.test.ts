import { createHmac } from 'node:crypto';
import { readFileSync } from 'node:fs';
import pg from 'pg';
import { Webhook } from 'standardwebhooks';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { dumpDatabase } from '../support/database';
import { startMailbox, startReceiver } from '../support/receivers';
import { type Server, startServer } from '../support/server';
import { client, eventually, leak, type Queued } from './support';

const [receiver, mailbox] = await Promise.all([startReceiver(), startMailbox()]);
let server: Server;
let app: Awaited<ReturnType<typeof client>>;
let all: { id: string; generated: { secret: string } };

const addChannel = (name: string, more: object) =>
  app.admin('POST', 'channels', { name, kind: 'webhook', settings: { url: `${receiver.url}/${name}` }, ...more });
const statuses = async (channel: { id: string }) => (await app.queued(channel)).map(({ status }: Queued) => status);

beforeAll(async () => {
  server = await startServer({ HEADWATER_ALLOW_PRIVATE_CHANNELS: '127.0.0.1' });
  app = await client(server);
  all = await addChannel('all', { minSeverity: 'low' });
});
afterAll(async () => {
  await server?.stop();
  receiver.stop();
  mailbox.stop();
});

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
  expect(new Webhook(all.generated.secret).verify(signed.body, signed.headers as Record<string, string>)).toMatchObject(
    {
      type: 'alert.opened',
      data: { url, rule: 'tool-error-in-reply', agent: 'formats', tool: 'look_up', count: 1 },
    },
  );
  // By the specification's own recipe too, since the library above is the one that signed.
  const { 'webhook-id': messageId, 'webhook-timestamp': timestamp, 'webhook-signature': signature } = signed.headers;
  const hmac = createHmac('sha256', Buffer.from(all.generated.secret.replace('whsec_', ''), 'base64'));
  expect(signature).toBe(`v1,${hmac.update(`${messageId}.${timestamp}.${signed.body}`).digest('base64')}`);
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
  expect(await app.refusal('channels', { name: 'x' })).toContain('administer');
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
  expect(await app.told(named, 'routed')).toEqual(['opened']);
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
    for (let hasMore = true; hasMore;) {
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
  expect(await app.refusal('ocsf?cursor=abc')).toContain('cursor');
});
