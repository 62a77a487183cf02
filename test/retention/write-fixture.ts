import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { version } from '@/package.json';
import { signedIn } from '../access/support';
import { BIN, startServer } from '../support/server';
import { asJson, chatAttributes, leakAttributes, span } from '../support/spans';
import { type Answers, filesOf, pick, RELEASES } from './release';

// Runs the built release, uses it as people do, and keeps its database for the tests of every later release.

const STABLE = [
  ...['items', 'id', 'key', 'name', 'kind', 'enabled', 'rule', 'severity', 'status', 'count', 'agent', 'tool', 'hash'],
  ...['sessionId', 'traceIds', 'toolCalls', 'failed', 'findings', 'replies', 'text', 'sentOut', 'spans', 'number'],
  ...['version', 'config', 'internalDomains', 'review', 'standing', 'contentHours', 'recordDays', 'sessions', 'done'],
];

const server = await startServer({ DATABASE_URL: undefined });
try {
  const admin = await signedIn(server);
  const request = (method: string, path: string, body?: unknown) =>
    admin.api(path, { method, body: JSON.stringify(body) });
  const call = async (method: string, path: string, body?: unknown) => {
    const response = await request(method, path, body);
    assert(response.ok, `${method} ${path}: ${response.status} ${await response.clone().text()}`);
    return response.json();
  };
  const until = async (holds: () => Promise<boolean>): Promise<void> => {
    for (let tries = 0; !(await holds()); await sleep(100)) assert(tries++ < 600, `Waited in vain for ${holds}`);
  };
  const settled = (): Promise<void> => until(async () => (await call('GET', 'status')).pendingAnalysis === 0);

  // Ten years, so that the fixture does not expire while it is being opened.
  await call('PUT', 'retention', { contentHours: 3650 * 24, recordDays: 3650 });
  const yaml = 'internalDomains: [corp.internal]\n';
  assert((await server.request('config/yaml?note=Our own hosts', { method: 'PUT', body: yaml })).ok);
  await server.sendCapture('openinference-openai');
  const order = chatAttributes({
    session: 'order',
    result: '{"id":"ORD-20270102"}',
    reply: '订单 ORD-20270102 已发货。',
  });
  const spans = [
    span(order),
    ...['leak', 'erased'].map((id) => span({ ...leakAttributes(id), 'user.id': `user-${id}` })),
  ];
  assert((await server.send(asJson(spans))).ok);
  await settled();

  await call('POST', 'erasures', { kind: 'user', id: 'user-erased' });
  await until(async () => (await call('GET', 'erasures')).items[0].done);
  const [alert] = (await call('GET', 'alerts')).items;
  await call('POST', 'alerts/triage', { ids: [alert.id], action: 'acknowledge' });
  const [tool] = await server.sql("SELECT agent, tool, hash FROM tool_versions WHERE hash <> '' ORDER BY tool");
  await call('POST', 'tools/reviews', { decision: 'approved', versions: [tool] });
  const incident = await call('POST', 'incidents', { sessionId: 'leak', title: 'A host name reached a customer' });
  await call('POST', `incidents/${incident.id}/comments`, { text: 'The tool passes its driver error on.' });
  const settings = { url: 'https://siem.example.com/hook', format: 'OCSF' };
  await call('POST', 'channels', { name: 'Our SIEM', kind: 'webhook', enabled: false, settings });
  await settled();

  const paths = ['status', 'retention', 'erasures', 'config', 'alerts?status=all', 'findings', 'channels', 'incidents'];
  paths.push(
    `tools/versions?${new URLSearchParams(tool)}`,
    ...['order', 'leak', 'erased'].map((id) => `sessions/${id}`),
  );
  const asked: Pick<Answers['api'][number], 'method' | 'path' | 'body'>[] = paths.map((path) => ({
    method: 'GET',
    path,
  }));
  asked.push({ method: 'POST', path: 'search', body: { q: 'ORD-20270102' } });
  const answers: Answers = {
    api: [],
    pages: {
      '/sessions': 'Look it up.',
      [`/sessions/${(await call('GET', 'sessions/order')).key}/spans`]: 'test-agent',
      [`/alerts?alert=${alert.id}`]: alert.tool,
      [`/incidents/${incident.id}/timeline`]: 'The tool passes its driver error on.',
      '/rules/history': 'Our own hosts',
      '/settings/channels': 'OCSF',
    },
  };
  for (const one of asked) {
    const response = await request(one.method, one.path, one.body);
    assert(response.ok || one.path === 'sessions/erased', `${one.path}: ${response.status}`);
    answers.api.push({ ...one, status: response.status, answer: pick(await response.json(), STABLE) });
  }

  const files = filesOf(version);
  mkdirSync(RELEASES, { recursive: true });
  for (const file of Object.values(files)) rmSync(file, { force: true });
  execFileSync(process.execPath, [BIN, 'backup', files.backup, '--key', files.key], {
    env: server.env as NodeJS.ProcessEnv,
  });
  writeFileSync(files.answers, `${JSON.stringify(answers, null, 1)}\n`);
  console.log(`Wrote the fixture of ${version} to ${RELEASES}.`);
} finally {
  await server.stop();
}
