import pg from 'pg';
import { expect, it } from 'vitest';
import { client, leak } from '../alerts/support';
import { dashboard, textOf } from '../browser/harness';
import { startReceiver } from '../support/receivers';
import { API_KEY, INGEST_KEY } from '../support/server';
import { asJson, newId, span } from '../support/spans';
import { eventually, expectNothingLost, holdLock, startLoad, untilMore } from './load';

const TOKEN = newId();
const DAY = 24 * 3600_000;
const app = dashboard({
  DATABASE_URL: undefined,
  HEADWATER_METRICS_TOKEN: TOKEN,
  HEADWATER_ALLOW_PRIVATE_CHANNELS: '127.0.0.1',
});

const get = (path: string, key = '') => fetch(app.server.url + path, { headers: { authorization: `Bearer ${key}` } });
const scrape = async () => (await get('/metrics', TOKEN)).text();
const sample = async (name: string) =>
  Number((await scrape()).split(`\nheadwater_${name} `)[1]?.split('\n')[0] ?? Number.NaN);

it('serves metrics to their own token only, with counts and no content', async () => {
  const { server } = app;
  await server.send(asJson([leak('sender-name', {}, 'dana@example.com'), span(), span({}, { spanId: 'abcd' })]));
  await server.send('{"resourceSpans": QX-4471');
  await server.analysed();
  await server.api('sessions/dana@example.com');

  for (const key of ['', API_KEY, INGEST_KEY, `${TOKEN}0`]) expect((await get('/metrics', key)).status).toBe(401);
  await eventually(() => sample('rejections_total{project="default",reason="unreadable"}')).toBe(1);
  const text = await scrape();
  expect(text.split('\n')).toEqual(
    expect.arrayContaining([
      'headwater_database_up 1',
      'headwater_spans_total{project="default"} 2',
      'headwater_rejections_total{project="default",reason="bad-id"} 1',
      'headwater_alerts_open{project="default",severity="high"} 1',
      'headwater_ingest_requests_total{signal="traces"} 1',
      'headwater_ingest_refusals_total{reason="unreadable"} 1',
      'headwater_http_request_duration_seconds_count{area="otlp",status="400"} 1',
      expect.stringMatching(/^headwater_http_request_duration_seconds_count{area="api",status="200"} [1-9]/),
      expect.stringMatching(/^headwater_analysis_batch_duration_seconds_count [1-9]/),
      expect.stringMatching(/^process_resident_memory_bytes [1-9]/),
    ]),
  );
  expect(text).not.toMatch(/dana|QX-4471|billing-db|sender-name/);
});

it('shows the rate, rejections, lag and disk use on the overview', async () => {
  const { server } = app;
  const stall = await holdLock(server, 'LOCK TABLE evidence IN ACCESS EXCLUSIVE MODE');
  await server.sql(
    "INSERT INTO analysis_jobs (project_id, trace_id, created_at) VALUES (1, 'late', now() - interval '125 seconds')",
  );
  await server.sql("INSERT INTO ingest_counts VALUES (1, now() - interval '2 days', 'oversized', 70, now())");
  const page = await app.open();
  const panel = page.getByRole('region', { name: 'Ingest health' });
  await textOf(panel).toMatch(
    /Analysis is behind.*[1-9][\d.]* spans a minute.*lag2 min \d+ s, 1 waiting.*2 in 24 hours.*Disk use[\d.]+ MB/,
  );
  expect(await sample('analysis_lag_seconds{project="default"}')).toBeGreaterThan(125);
  await stall.release();
  await server.analysed();
  await page.reload();
  await textOf(panel).toMatch(/Some data was left out.*Analysis lagNone/);
});

it('loses nothing to a dead webhook receiver, and tells it once when it is back', async () => {
  const { server } = app;
  const receiver = await startReceiver();
  receiver.answers['/hook'] = (response) => response.destroy();
  const admin = await client(server);
  const settings = { url: `${receiver.url}/hook` };
  const channel = await admin.admin('POST', 'channels', { name: 'hook', kind: 'webhook', settings });
  const { spans } = await server.api('status');
  const load = startLoad(server);
  await untilMore(load.acknowledged, 5);
  await load.stop();
  await expectNothingLost(server, load, spans);
  await eventually(() => receiver.at('/hook').length).toBeGreaterThan(0);
  expect(await sample('notifications_undelivered{project="default",status="pending"}')).toBe(1);

  const taken: unknown[] = [];
  receiver.answers['/hook'] = (response) => taken.push(response.end());
  await eventually(async () => {
    // In place of the wait between attempts.
    await server.sql(
      "UPDATE deliveries SET next_attempt_at = now() WHERE result <> '' AND next_attempt_at < now() + '50 s'",
    );
    return admin.queued(channel);
  }).toMatchObject([{ status: 'delivered' }]);
  expect([taken.length, new Set(receiver.at('/hook').map(({ headers }) => headers['webhook-id'])).size]).toEqual([
    1, 1,
  ]);
  receiver.stop();
});

it('stores, alerts and tells of a sender with a wrong clock', async () => {
  const { server } = app;
  const { spans } = await server.api('status');
  const now = Date.now();
  const clocks = { unset: 0, epoch: 5000, behind: now - 3 * DAY, ahead: now + DAY / 2, future: now + 3650 * DAY };
  const sent = Object.entries(clocks).map(([agent, start]) => leak(agent, { start, end: start }));
  for (const _ of ['sent', 'resent']) expect((await server.send(asJson(sent))).status).toBe(200);
  expect(await server.analysed()).toMatchObject({ spans: spans + sent.length, setAside: 0 });

  const { items: told } = await server.api('deliveries');
  for (const [agent, start] of Object.entries(clocks)) {
    const { items } = await server.api(`alerts?agent=${agent}`);
    expect(items).toMatchObject([{ count: 1, status: 'open' }]);
    expect(told.filter(({ message }) => message.alert.agent === agent)).toHaveLength(1);
    const shown = Date.parse(items[0].lastSeenAt);
    if (agent === 'behind' || agent === 'ahead') expect(shown).toBe(start);
    else expect(Math.abs(shown - now)).toBeLessThan(60_000);
  }
});

it('is alive but not ready without its database, and logs JSON lines', async () => {
  const { server } = app;
  const probes = () => Promise.all(['/livez', '/readyz', '/healthz'].map(async (path) => (await get(path)).status));
  expect(await probes()).toEqual([200, 200, 200]);
  const outside = new pg.Client(server.databaseUrl.replace(/postgres$/, 'template1'));
  await outside.connect();
  await outside.query('ALTER DATABASE postgres ALLOW_CONNECTIONS false');
  await outside.query("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = 'postgres'");
  await eventually(probes).toEqual([200, 503, 503]);
  expect([await sample('database_up'), await sample('analysis_thread_restarts_total')]).toEqual([0, 0]);

  await outside.query('ALTER DATABASE postgres ALLOW_CONNECTIONS true');
  await outside.end();
  await eventually(probes).toEqual([200, 200, 200]);
  const lines = server
    .output()
    .split(/Headwater is running.*\n/)[1]
    .split('\n')
    .slice(0, -1);
  expect(lines.map((line) => JSON.parse(line))).toContainEqual({
    level: 'error',
    time: expect.stringMatching(/^\d{4}-.*Z$/),
    msg: 'Reading metrics failed',
    err: expect.objectContaining({ message: expect.any(String) }),
  });
});
