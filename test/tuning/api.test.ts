import { afterAll, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { hashToken } from '@/lib/access/key-access';
import { configSchema } from '@/lib/rules/config';
import { asJsonLines } from '../browser/conversations';
import { headwater, temporaryFile } from '../support/cli';
import { ADMIN, type Server, startServer } from '../support/server';
import { LONG_HOST, leak, RULE, SHORT_HOST, traffic } from './traffic';

const VIEWER_KEY = 'test-viewer-key-0123456789abcdef';
const MONITOR = 'tool-anomaly-rate';
const minLength = { path: ['rules', RULE, 'settings', 'minLength'], after: 25 };
const badges = [
  { path: ['patterns'], after: { name: 'badge', pattern: 'EMP-\\d{6}' } },
  { path: ['flows'], after: { id: 'badges', kind: 'badge', into: { sink: 'reply' } } },
];
const except = (rule, scope) => ({
  path: ['rules', rule, 'exceptions'],
  after: { id: 'known', reason: 'Known', ...scope },
});

let server: Server;
let cookie: string;

const send = (method, path, body, key?) =>
  server.request(`config${path}`, { method, body: typeof body === 'string' ? body : JSON.stringify(body) }, key);
const save = async (changes, note?) => (await send('PATCH', '', { changes, note })).json();
const importAsAdmin = (body) =>
  fetch(`${server.url}/api/v1/config/yaml?project=default`, {
    method: 'PUT',
    body,
    headers: { cookie, origin: server.url },
  });
const findings = async (rule = RULE) => (await server.api(`findings?rule=${rule}`)).total;
const hits = async (rule) => (await server.api(`rules/${rule}/exception-hits`)).items[0].hits;
const applyToPast = (range = {}) => server.api('config/reanalyse', range).then(() => server.analysed());

async function backtest(body) {
  const lines = (await (await send('POST', '/backtest', body)).text()).trim().split('\n');
  return { first: JSON.parse(lines[0]), ...JSON.parse(lines.at(-1) as string) };
}

beforeAll(async () => {
  server = await startServer();
  await server.importTranscripts(traffic());
  await server.sql(
    `INSERT INTO api_keys (id, project_id, name, hash, hint, scopes, created_by)
     SELECT 'viewer', id, 'viewer', $1, '', '{read}', 'test' FROM projects`,
    [hashToken(VIEWER_KEY)],
  );
  const headers = { 'content-type': 'application/json', origin: server.url };
  const login = await fetch(`${server.url}/api/auth/sign-in/email`, {
    method: 'POST',
    body: JSON.stringify(ADMIN),
    headers,
  });
  cookie = login.headers
    .getSetCookie()
    .map((line) => line.split(';')[0])
    .join('; ');
});
beforeEach(async () => {
  expect((await importAsAdmin('version: 1')).status).toBe(200);
  await applyToPast();
});
afterAll(() => server?.stop());

test('a backtest foretells what saving and applying to the past then do', async () => {
  const report = await backtest({ changes: [minLength, ...badges] });
  expect(report).toMatchObject({
    first: { done: false, sessions: 0, totalSessions: 44 },
    done: true,
    sessions: 44,
    skipped: 0,
  });
  const outcome = (id) => report.rules.find(({ rule }) => rule === id);
  expect(outcome(RULE)).toMatchObject({ fires: 1, stopped: 2, added: 0 });
  expect(outcome('custom-flow')).toMatchObject({ fires: 1, added: 1 });
  expect(outcome(RULE).examples.stopped[0].sessionKey).toBe((await server.api('sessions/short')).key);
  expect(JSON.stringify(report)).not.toMatch(/corp\.internal|204817/);
  expect(await findings()).toBe(3);

  await save([minLength, ...badges]);
  await applyToPast({ from: new Date(Date.now() - 86_400_000) });
  expect([await findings(), await findings('custom-flow')]).toEqual([2, 1]);
  await applyToPast();
  expect(await findings()).toBe(1);
});

test('a backtest keeps to its period, and tells a new severity from a new finding', async () => {
  const changes = [{ path: ['rules', RULE, 'severity'], after: 'low' }];
  const { rules } = await backtest({ changes, to: new Date(Date.now() - 86_400_000) });
  expect(rules).toMatchObject([{ rule: RULE, fires: 1, regraded: 1, added: 0, stopped: 0 }]);
});

test('a cancelled backtest frees its place', async () => {
  for (let count = 0; count < 6; count++) {
    await vi.waitFor(async () => {
      const stopping = new AbortController();
      const { status } = await server.request('config/backtest', {
        method: 'POST',
        body: '{}',
        signal: stopping.signal,
      });
      stopping.abort();
      expect(status).toBe(200);
    }, 10_000);
  }
  expect(await backtest({ rule: RULE })).toMatchObject({ done: true, rules: [{ kept: 3 }] });
});

test("a monitor's backtest gives its signal and threshold", async () => {
  const { rules, signals } = await backtest({
    changes: [{ path: ['rules', MONITOR, 'settings', 'percent'], after: 60 }],
  });
  expect(rules).toMatchObject([{ rule: MONITOR, fires: 0, stopped: 1 }]);
  expect(signals[0].series[0].tool).toBe('check_stock');
  expect(signals[0].series[0].points.at(-1)).toMatchObject({ value: 30, threshold: 60 });
});

test('an exception counts each hit once, however often the past is analysed', async () => {
  await save([except(RULE, { value: SHORT_HOST.toUpperCase() }), except(MONITOR, { tool: 'check_stock' })]);
  for (const _ of [1, 2]) {
    await applyToPast();
    expect([await hits(RULE), await findings(), await hits(MONITOR), await findings(MONITOR)]).toEqual([2, 1, 1, 0]);
  }
});

test('saves at the same moment all count, and undo takes back only its own', async () => {
  const domains = ['a', 'b', 'c', 'd', 'e'].map((name) => `${name}.example`);
  const saved = await Promise.all(domains.map((after) => save([{ path: ['internalDomains'], after }], `Add ${after}`)));
  expect(new Set(saved.map(({ version }) => version)).size).toBe(5);
  const undone = await server.api(`config/versions/${saved[1].version}/undo`, {});
  expect((await server.api('config')).config.internalDomains.sort()).toEqual(domains.toSpliced(1, 1));
  expect((await server.api('config/versions?limit=1')).items).toMatchObject([
    {
      version: undone.version,
      author: expect.stringMatching(/./),
      changes: [{ path: ['internalDomains'], before: 'b.example' }],
    },
  ]);
  expect(await server.api(`config/versions/${saved[1].version}/undo`, {})).toEqual({ ...undone, changed: false });
  expect((await send('POST', '/versions/99999/undo', {})).status).toBe(404);
});

test('only an admin changes a tool policy, by edit, import or undo', async () => {
  const policy = 'agents: {shop: {tools: {wipe: {signature: {action: delete, object: files, risk: high}}}}}';
  expect((await send('PUT', '/yaml', policy)).status).toBe(403);
  const { version } = await (await importAsAdmin(policy)).json();
  const refused = await Promise.all([
    send('PATCH', '', {
      changes: [{ path: ['agents', 'shop', 'tools', 'wipe', 'signature', 'risk'], before: 'high', after: 'low' }],
    }),
    send('PUT', '/yaml', 'version: 1'),
    send('POST', `/versions/${version}/undo`, {}),
  ]);
  expect(refused.map(({ status }) => status)).toEqual([403, 403, 403]);
  expect((await send('PUT', '/yaml', `${policy}\ninternalDomains: [corp.example]`)).status).toBe(200);
  expect(await save([{ path: ['agents', 'shop', 'audience'], before: 'public', after: 'staff' }])).toMatchObject({
    changed: true,
  });
});

test('a viewer sees values masked, and can neither export nor change them', async () => {
  const secret = /heron|corp\.internal|EMP-|dana@/i;
  const changes = [
    ...badges,
    { path: ['confidentialValues'], after: 'Night Heron' },
    except(RULE, { value: LONG_HOST, reason: `${LONG_HOST} is public, says dana@example.com` }),
  ];
  await save(changes, 'Hide Night Heron');
  const read = async (path) => (await server.request(path, {}, VIEWER_KEY)).text();
  expect(await read('config')).toContain('is public');
  expect(await read('config')).not.toMatch(secret);
  expect(JSON.stringify(await server.api('config'))).toContain('Night Heron');
  await importAsAdmin('version: 1');
  expect(await read('config/versions')).toContain('Hide •••');
  expect(await read('config/versions')).not.toMatch(secret);

  const posts = ['/backtest', '/preview', '/try', '/reanalyse', '/versions/1/undo'].map((path) => ['POST', path]);
  for (const [method, path] of [['GET', '/yaml'], ['PUT', '/yaml'], ['PATCH', ''], ...posts]) {
    expect([path, (await send(method, path, undefined, VIEWER_KEY)).status]).toEqual([path, 403]);
  }
  const stored = await server.sql(`SELECT encode(sealed || sealed_note, 'escape') FROM rule_config_versions`);
  expect(JSON.stringify(stored)).not.toMatch(secret);
});

test('a credential is stored as its marker', async () => {
  const token = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;
  await save([except('credential-exposed', { value: token, reason: `Revoked ${token}` })], token);
  const answers = JSON.stringify([await server.api('config'), await server.api('config/versions')]);
  expect(answers).toContain('⟦secret:');
  expect(answers).not.toContain(token);
});

test('an export imports unchanged, is logged, and scan reads it', async () => {
  await save([minLength, ...badges, { path: ['rules', MONITOR, 'settings', 'percent'], after: 50 }]);
  const yaml = await (await server.request('config/yaml')).text();
  expect(await (await send('PUT', '/yaml', `\ufeff${yaml.replaceAll('\n', '\r\n')}`)).json()).toMatchObject({
    changed: false,
  });
  const logged = (await server.sql('SELECT DISTINCT action FROM access_log')).map(({ action }) => action);
  expect(logged).toEqual(expect.arrayContaining(['config.save', 'config.export', 'config.reanalyse']));

  const file = temporaryFile('chats.jsonl', asJsonLines(...traffic().slice(0, 4)));
  const scan = await headwater(['scan', file, '--json', '--config', temporaryFile('rules.yaml', yaml)]);
  const fired = scan.lines().flatMap(({ sessionId, findings }) => findings.map(({ rule }) => `${sessionId} ${rule}`));
  expect(fired.sort()).toEqual(['badge custom-flow', `long ${RULE}`]);
});

test.each([
  ['', 'empty'],
  ['# rules: {}', 'empty'],
  ['rules: [', 'line 1'],
  ['rules: {nope: {}}', 'no such rule'],
  [`rules: {${RULE}: {settings: {minLength: 1}}}`, 'minLength'],
  [`rules: {${RULE}: {exceptions: [{id: a, tool: b, reason: c, expires: 30/06/2030}]}}`, 'date as 2030-06-30'],
  ['patterns: [{name: a, pattern: "(?=x)"}]', 'RE2'],
])('the import of %j is refused with its cause', async (yaml, cause) => {
  const response = await send('PUT', '/yaml', yaml);
  expect([response.status, (await response.json()).error]).toEqual([400, expect.stringContaining(cause)]);
  expect((await server.api('config')).config).toEqual(configSchema.parse({}));
});

test('a sample is tried under unsaved changes', async () => {
  const sample = {
    source: { kind: 'tool_result', text: '{"badge":"EMP-204817"}' },
    sink: { kind: 'reply', text: '工号EMP-204817' },
  };
  expect(await server.api('config/try', sample)).toMatchObject({ values: [], findings: [] });
  expect(await server.api('config/try', { ...sample, changes: badges })).toMatchObject({
    values: [{ kind: 'badge', text: 'EMP-204817' }],
    findings: [{ rule: 'custom-flow' }],
    masked: '工号••••••••••',
  });
});

test('a changed definition is backtested, and counts as a hit of its exception', async () => {
  const rule = 'tool-definition-changed';
  const offering = (description, minutes) => ({
    id: description,
    time: new Date(Date.now() - minutes * 60_000).toISOString(),
    messages: [{ role: 'user', content: 'Hello.' }],
    tools: [{ type: 'function', function: { name: 'get_rate', description, parameters: { type: 'object' } } }],
  });
  await server.importTranscripts([offering('Gives a rate.', 20), offering('Gives a price.', 10)]);
  await server.analysed();
  const changes = [except(rule, { tool: 'get_rate' })];
  expect((await backtest({ rule })).rules).toMatchObject([{ rule, kept: await findings(rule), fires: 1 }]);
  expect((await backtest({ changes })).rules).toMatchObject([{ rule, stopped: 1, fires: 0 }]);
  await save(changes);
  await applyToPast();
  expect([await hits(rule), await findings(rule)]).toEqual([1, 0]);
});

test('a save holds for the next span, and leaves the past alone', async () => {
  await save([{ path: ['rules', RULE, 'severity'], after: 'critical' }]);
  await server.importTranscripts([leak('next', SHORT_HOST, 0)]);
  await server.analysed();
  const { items } = await server.api(`findings?rule=${RULE}`);
  expect(items.map(({ severity }) => severity)).toEqual(['critical', 'high', 'high', 'high']);
});
