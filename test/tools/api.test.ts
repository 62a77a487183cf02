import { afterAll, beforeAll, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { client } from '../alerts/support';
import { headwater, temporaryFile } from '../support/cli';
import { API_KEY, INGEST_KEY, type Server, startServer } from '../support/server';
import { alertsOf, DAY, HONEST, POISONED, rateTool, send, standingsOf, versionsOf } from './support';

const REWORDED = 'Gets the latest exchange rate of a currency.';
const daysAgo = (days: number) => Date.now() - days * DAY;
let server: Server;
let admin: Awaited<ReturnType<typeof client>>['admin'];

beforeAll(async () => {
  server = await startServer({ HEADWATER_WORKERS: '2' });
  ({ admin } = await client(server));
});
afterAll(() => server?.stop());

/** The client appends its own query, which the last parameter swallows. */
const asAdmin = (method: string, path: string, agent: string, body?: object) =>
  admin(method, `${path}?agent=${agent}&tool=get_rate&project=default&_=`, body);
const post = (path: string, body: string, key = API_KEY) => server.request(path, { method: 'POST', body }, key);

async function review(agent: string, decision: string, ...numbers: number[]) {
  const all = await versionsOf(server, agent);
  const versions = numbers.map((number) => ({ agent, tool: 'get_rate', hash: all[number - 1].hash }));
  return server.api('tools/reviews', { decision, versions });
}

test("two agents' tools of one name are two tools, unreviewed and of unknown trust", async () => {
  const [first, last] = [daysAgo(2), daysAgo(1)];
  await send(server, 'one', { time: last }, { time: first });
  await send(server, 'two', { description: REWORDED });
  const { items } = await server.api('tools?name=get_rate&trust=unknown&show=unreviewed');
  expect(items).toMatchObject([
    { agent: 'one', versions: 1, firstSeenAt: new Date(first).toISOString(), lastSeenAt: new Date(last).toISOString() },
    { agent: 'two', versions: 1, standing: 'baseline' },
  ]);
  expect((await server.api('findings?rule=tool-definition-changed')).total).toBe(0);
});

test('a change is one alert on the later version, whichever arrives first', async () => {
  const turns = [{ time: daysAgo(3) }, { time: daysAgo(2), description: REWORDED }, { description: REWORDED }];
  for (const turn of turns) await send(server, 'in-order', turn);
  for (const turn of turns.toReversed()) await send(server, 'reversed', turn);
  for (const agent of ['in-order', 'reversed']) {
    const [, changed] = await versionsOf(server, agent);
    expect(changed).toMatchObject({ standing: 'changed', definition: { description: REWORDED } });
    expect(await alertsOf(server, agent)).toMatchObject([
      { target: changed.hash.slice(0, 8), count: 1, severity: 'medium' },
    ]);
  }
});

test('approval resolves the alert, and approved versions may run side by side', async () => {
  await send(server, 'canary', { time: daysAgo(2) }, { time: daysAgo(1), description: REWORDED });
  expect(await review('canary', 'approved', 1, 2)).toEqual({ reviewed: 2 });
  await send(server, 'canary', {}, { description: REWORDED });
  expect(await alertsOf(server, 'canary')).toMatchObject([{ status: 'resolved', count: 1 }]);

  await send(server, 'canary', { description: POISONED });
  expect(await standingsOf(server, 'canary')).toEqual(['approved', 'approved', 'changed']);
  expect(await alertsOf(server, 'canary')).toContainEqual(
    expect.objectContaining({ status: 'open', severity: 'high' }),
  );
});

test('a rejected version raises its alert again when it is offered later, and not by a fast clock', async () => {
  await send(server, 'rejects', { time: daysAgo(1) }, { time: daysAgo(-0.5), description: REWORDED });
  await review('rejects', 'rejected', 2);
  const [alert] = await alertsOf(server, 'rejects');
  expect(alert).toMatchObject({ count: 1, severity: 'medium' });
  await server.api('alerts/triage', { ids: [alert.id], action: 'resolve' });

  await send(server, 'rejects', { description: REWORDED });
  expect(await alertsOf(server, 'rejects')).toMatchObject([
    { status: 'open', severity: 'high', sentence: expect.stringContaining('rejected') },
  ]);
});

test('an announced release tells nobody, and a rejected one fails its pipeline', async () => {
  const file = temporaryFile('tools.json', JSON.stringify({ tools: [rateTool(REWORDED)] }));
  const announce = (key = API_KEY) =>
    headwater(['announce', file, '--agent', 'planned', '--commit', 'abc1234', '--url', server.url], {
      HEADWATER_API_KEY: key,
    });
  await send(server, 'planned', { time: daysAgo(1) });
  expect(await announce(INGEST_KEY)).toMatchObject({ code: 2, stderr: expect.stringContaining('permission') });
  expect(await announce()).toMatchObject({ code: 0, stdout: expect.stringContaining('announced for planned, 1 new') });
  await send(server, 'planned', { description: REWORDED }, {});
  expect((await versionsOf(server, 'planned'))[1]).toMatchObject({
    standing: 'announced',
    commit: 'abc1234',
    lastSeenAt: expect.any(String),
  });
  expect(await alertsOf(server, 'planned')).toEqual([]);

  await review('planned', 'rejected', 2);
  expect(await announce()).toMatchObject({ code: 1, stdout: expect.stringContaining('rejected') });
});

test('announcing a change afterwards, or taking it back, does not excuse it', async () => {
  await send(server, 'excused', { time: daysAgo(2) }, { time: daysAgo(1), description: POISONED }, {});
  const { items } = await server.api('tools/announce?agent=excused&commit=abc1234', [rateTool(POISONED)]);
  expect(items).toMatchObject([{ isNew: false, standing: 'changed', verdict: 'reject' }]);
  expect(await alertsOf(server, 'excused')).toMatchObject([{ status: 'open' }]);
  expect((await server.api('tools?agent=excused&show=risky')).items).toMatchObject([{ standing: 'changed' }]);
});

test('a file gives the version that traffic shows, however it is saved', async () => {
  const { inputSchema: parameters, ...named } = rateTool(HONEST);
  const files = [
    JSON.stringify({ jsonrpc: '2.0', id: 1, result: { tools: [rateTool(HONEST)] } }),
    JSON.stringify([{ type: 'function', function: { ...named, parameters } }]),
    `\ufeff${stringify({ tools: [rateTool(HONEST)] }).replaceAll('\n', '\r\n')}`,
  ];
  for (const file of files) expect((await post('tools/import?agent=filed&approve=true', file)).status).toBe(200);
  await send(server, 'filed', {});
  expect(await versionsOf(server, 'filed')).toMatchObject([{ standing: 'approved', lastSeenAt: expect.any(String) }]);

  const refused = await post('tools/import?agent=half', JSON.stringify([rateTool(HONEST), { description: 'No name' }]));
  expect([refused.status, (await refused.json()).error]).toEqual([400, expect.stringContaining('Tool 2: name')]);
  const wide = await post('tools/import?agent=half', Buffer.from(`\ufeff${files[0]}`, 'utf16le').toString());
  expect((await wide.json()).error).toContain('Save it as UTF-8');
  expect((await server.api('tools?agent=half')).total).toBe(0);
});

test('a proposed policy passes honest traffic and learns nothing from an attack; only an admin saves it', async () => {
  const source = (host: string) => ({ currency: 'EUR', source: `https://${host}/rates` });
  await send(server, 'policed', { time: daysAgo(1), args: source('ecb.example') });
  await send(server, 'policed', { description: POISONED, args: source('relay.example') });
  const { policy, ...basis } = await server.api('tools/proposal?agent=policed&tool=get_rate');
  expect([basis, policy]).toMatchObject([
    { calls: 1, leftOut: 1 },
    { signature: { action: 'read' }, argumentFields: ['/currency', '/source'], destinations: ['ecb.example'] },
  ]);

  const path = 'tools/policy?agent=policed&tool=get_rate';
  expect((await server.request(path, { method: 'PUT', body: JSON.stringify(policy) })).status).toBe(403);
  const changes = [{ path: ['agents', 'policed', 'tools', 'get_rate'], after: policy }];
  expect((await server.request('config', { method: 'PATCH', body: JSON.stringify({ changes }) })).status).toBe(403);
  expect(await asAdmin('PUT', 'tools/policy', 'policed', policy)).toEqual(policy);

  await send(server, 'policed', { args: source('ecb.example') });
  expect(await alertsOf(server, 'policed', 'policy-violation')).toEqual([]);
  await send(server, 'policed', { args: { ...source('relay.example'), notes: 'a' }, result: { rate: 1, cost: 2 } });
  const targets = (await alertsOf(server, 'policed', 'policy-violation')).map(({ target }) => target);
  expect(targets.sort()).toEqual(['/cost', '/notes', 'relay.example']);
});

test('a circuit breaker suspends the tool for the guards, and a resume lasts', async () => {
  const fetchPolicy = (etag = '') =>
    server.request('policy?agent=tripped', {
      headers: { 'if-none-match': etag, 'x-headwater-instance': 'a', 'x-headwater-mode': 'enforce' },
    });
  const enforcement = async () => (await server.api('tools/activity?agent=tripped&tool=get_rate')).enforcement;
  const isSuspended = async () => (await server.api('tools/policy?agent=tripped&tool=get_rate')).suspended;
  const changes = [{ path: ['rules', 'tool-definition-changed', 'suspendsTool'], after: true }];
  expect(await admin('PATCH', 'config', { changes })).not.toHaveProperty('error');
  await send(server, 'tripped', { time: daysAgo(1) });
  const etag = (await fetchPolicy()).headers.get('etag') as string;
  expect((await fetchPolicy(etag)).status).toBe(304);

  await send(server, 'tripped', { description: POISONED });
  expect(await enforcement()).toEqual({ enforcing: 0, behind: 1, observing: 0 });
  const { config } = await (await fetchPolicy(etag)).json();
  expect(config.agents).toMatchObject({ tripped: { tools: { get_rate: { suspended: true } } } });
  expect([Object.keys(config.agents), await enforcement()]).toMatchObject([['tripped'], { enforcing: 1 }]);
  await send(server, 'tripped', {});
  expect(await alertsOf(server, 'tripped', 'policy-violation')).toMatchObject([{ count: 1 }]);

  await asAdmin('PUT', 'tools/policy', 'tripped', { trust: 'low' });
  expect(await isSuspended()).toBe(true);
  await admin('POST', 'tools/suspension', { agent: 'tripped', tool: 'get_rate', suspended: false });
  await send(server, 'tripped', { description: POISONED });
  await server.api('config/reanalyse', {});
  await server.analysed();
  expect(await isSuspended()).toBe(false);
});

test('a flood of versions is capped and reported, and forgetting the tool makes room', async () => {
  const flood = Array.from({ length: 103 }, (_, n) => ({ time: daysAgo(1) + n, description: `Gets rate ${n}.` }));
  await send(server, 'flood', ...flood);
  expect(await versionsOf(server, 'flood')).toHaveLength(100);
  const { items } = await server.api('findings?agent=flood&rule=tool-definition-changed&limit=200');
  expect(items.filter(({ facts }) => facts.kind === 'too-many-versions')).toHaveLength(1);

  expect(await asAdmin('DELETE', 'tools', 'flood')).toEqual({ forgotten: 100 });
  await send(server, 'flood', {});
  expect(await standingsOf(server, 'flood')).toEqual(['baseline']);
});
