import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, expect, vi } from 'vitest';
import { startMailbox, startReceiver } from '../support/receivers';
import { ADMIN, type Server, startServer } from '../support/server';
import { asJson } from '../support/spans';
import { AGENT, CONFIGURED_VALUE, planted, plantedLogs, plantedSpans, SESSION_ID, TOOL } from './planted';
import { callAction, formOf } from './server-actions';
import { addMember, sha256, signedIn, type Visitor, visitor } from './support';

export const ROLES = ['auditor', 'viewer', 'analyst', 'admin'] as const;
export const SCOPES = ['send', 'policy', 'read', 'write'] as const;
export type Caller = (typeof ROLES)[number] | (typeof SCOPES)[number] | 'outsider' | 'nobody';

export const METRICS_TOKEN = 'test-metrics-token-0123456789abc';

async function addKey(server: Server, scope: string) {
  const key = randomUUID();
  await server.sql(
    `INSERT INTO api_keys (id, project_id, name, hash, hint, scopes, created_by) VALUES ($1, 1, $2, $3, '', $4, 'test')`,
    [randomUUID(), scope, sha256(key), [scope]],
  );
  return visitor(server.url, { authorization: `Bearer ${key}` });
}

async function json(response: Promise<Response>) {
  const answer = await (await response).json();
  if (answer.error) throw new Error(answer.error);
  return answer;
}

/** A project with one of everything, a caller of every kind, and the admin of another project. */
export function scene() {
  const it = {
    server: undefined as unknown as Server,
    receiver: undefined as unknown as Awaited<ReturnType<typeof startReceiver>>,
    mailbox: undefined as unknown as Awaited<ReturnType<typeof startMailbox>>,
    callers: {} as Record<Caller, Visitor>,
    /** What the tables write as `<name>`. */
    names: {} as Record<string, string>,
    fill: (path: string) => path.replace(/<(\w+)>/g, (_whole, name) => encodeURIComponent(it.names[name])),

    route(caller: Caller, request: string, body?: object, project = 'default') {
      const [method, path] = it.fill(request).split(' ');
      const url = `/api/v1${path}${path.includes('?') ? '&' : '?'}project=${project}`;
      return it.callers[caller].fetch(url, { method, body: JSON.stringify(body) });
    },

    page: (caller: Caller, path: string, project = 'default') =>
      it.callers[caller].fetch(`/p/${project}${it.fill(path)}`),

    action(caller: Caller, name: string, args: unknown[] = ['default', formOf()]) {
      const named = (_key: string, value: unknown) => it.names[`${value}`.match(/^<(\w+)>$/)?.[1] ?? ''] ?? value;
      const filled = args.map((arg) => (arg instanceof FormData ? arg : JSON.parse(JSON.stringify(arg), named)));
      return callAction(it.callers[caller], name, filled);
    },
  };

  async function addCallers({ server, callers } = it) {
    callers.admin = await signedIn(server);
    await callAction(callers.admin, 'addProjectAction', ['default', formOf({ name: 'Other' })]);
    for (const role of ROLES.slice(0, -1)) await addMember(server, `${role}@example.com`, role);
    await addMember(server, 'outsider@example.com', 'admin', 'other');
    for (const name of [...ROLES.slice(0, -1), 'outsider'])
      callers[name] = await signedIn(server, `${name}@example.com`);
    for (const scope of SCOPES) callers[scope] = await addKey(server, scope);
    callers.nobody = visitor(server.url);
  }

  const asAdmin = (method: string, path: string, body: object) =>
    json(it.callers.admin.api(path, { method, body: JSON.stringify(body) }));

  async function addChannels() {
    const url = `${it.receiver.url}/hook`;
    const mail = { host: '127.0.0.1', port: it.mailbox.port, encryption: 'none', from: ADMIN.email, to: [ADMIN.email] };
    const kinds = [
      ['webhook', { url }],
      ['webhook', { url, format: 'OCSF' }],
      ['slack', { url }],
      ['pagerduty', { url, routingKey: 'R'.repeat(32) }],
      ['email', mail],
    ];
    for (const [index, [kind, settings]] of kinds.entries()) {
      it.names.channel = (
        await asAdmin('POST', 'channels', { name: `${kind} ${index}`, kind, settings, minSeverity: 'low' })
      ).id;
    }
  }

  async function addConfiguration() {
    const yaml = { method: 'PUT', body: `confidentialValues: [${CONFIGURED_VALUE}]` };
    await json(it.callers.admin.api(`config/yaml?${new URLSearchParams({ note: planted('note') })}`, yaml));
    await asAdmin('PUT', `tools/policy?${new URLSearchParams({ agent: AGENT, tool: TOOL })}`, { trust: 'low' });
  }

  async function addTraffic({ server, names } = it) {
    const spans = plantedSpans();
    expect((await server.send(asJson(spans))).status).toBe(200);
    expect((await server.send(plantedLogs(spans[0]), { path: '/v1/logs' })).status).toBe(200);
    await server.analysed();
    const { key, replies } = await server.api(`sessions/${encodeURIComponent(SESSION_ID)}`);
    const alert = (await server.api('alerts?rule=tool-error-in-reply')).items[0].id;
    const incident = (await server.api('incidents', { alertId: alert, title: planted('incident title') })).id;
    await server.api(`incidents/${incident}/comments`, { text: planted('comment') });
    await server.api(`incidents/${incident}/fixes`, { text: planted('fix') });
    await server.api(`sessions/${key}/reveal`, { reason: planted('reason') });
    await server.api('search', { q: planted('search') });
    await vi.waitFor(async () => expect((await server.api('deliveries?status=pending')).items).toEqual([]), 30_000);
    const prompt = (await server.api(`agents/${encodeURIComponent(AGENT)}`)).prompts.items[0].id;
    const delivery = (await server.api('deliveries')).items[0].id;
    const erased = (await asAdmin('POST', 'erasures', { kind: 'session', id: 'an erased session' })).key;
    Object.assign(names, { erased, session: key, step: replies[0].step, alert, incident, prompt, delivery });
    Object.assign(names, { agent: AGENT, tool: TOOL, trace: spans[0].traceId, span: spans[0].spanId });
  }

  beforeAll(async () => {
    [it.receiver, it.mailbox] = await Promise.all([startReceiver(), startMailbox()]);
    it.server = await startServer({
      HEADWATER_ALLOW_PRIVATE_CHANNELS: '127.0.0.1',
      HEADWATER_METRICS_TOKEN: METRICS_TOKEN,
    });
    await addCallers();
    await addChannels();
    await addConfiguration();
    await addTraffic();
  });
  afterAll(async () => {
    await it.server?.stop();
    it.receiver?.stop();
    it.mailbox?.stop();
  });
  return it;
}
