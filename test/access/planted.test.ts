import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLUSTER } from '../support/cluster';
import { dumpDatabase } from '../support/database';
import { CREDENTIAL, FORMULA, MARKUP, SECRETS, WORDS } from './planted';
import { type Caller, METRICS_TOKEN, scene } from './scene';
import { formOf } from './server-actions';
import { ACTIONS, PAGES, ROUTES } from './table';

const app = scene();

/** The kinds of content whose planted value is in the text. */
const found = (text: string, ...planted: Map<string, string>[]) =>
  planted.flatMap((values) => [...values].filter(([, value]) => text.includes(value)).map(([place]) => place));

/** Every page, every route and action that reads, and each span as it was sent. */
async function everythingFor(caller: Caller, project = 'default') {
  const answers: { request: string; type: string; text: string }[] = [];
  async function keep(request: string, asked: Promise<Response>) {
    const response = await asked;
    answers.push({ request, type: response.headers.get('content-type') ?? '', text: await response.text() });
  }
  const { items } = await app.server.api(`sessions/${app.names.session}/spans`);
  for (const { id: span } of items[0].spans)
    await keep(span, app.route(caller, `GET /sessions/<session>/spans?trace=<trace>&span=${span}`, undefined, project));
  for (const [request, least, { body } = {}] of ROUTES) {
    if (request.startsWith('GET') || least === 'viewer') await keep(request, app.route(caller, request, body, project));
  }
  for (const [path] of PAGES) await keep(path, app.page(caller, path, project));
  for (const [name, least, { args } = {}] of ACTIONS)
    if (least === 'viewer') await keep(name, app.action(caller, name, args));
  return answers;
}

const leaksIn = (answers: { request: string; text: string }[], ...planted: Map<string, string>[]) =>
  answers.flatMap(({ request, text }) => found(text, ...planted).map((place) => `${request}: ${place}`));

test('a viewer can read every kind of content, and fetch none of the sensitive values in it', async () => {
  const answers = await everythingFor('viewer');
  const read = found(answers.map(({ text }) => text).join(), WORDS);
  expect([...WORDS.keys()].filter((place) => !read.includes(place))).toEqual(['reason', 'search']);
  expect(leaksIn(answers, SECRETS)).toEqual([]);
});

test('an auditor, and the admin of another project, can fetch no content at all', async () => {
  expect(leaksIn(await everythingFor('auditor'), WORDS, SECRETS)).toEqual([]);
  expect(leaksIn(await everythingFor('outsider', 'other'), WORDS, SECRETS)).toEqual([]);
});

test('without a reveal an admin sees masks too, and markup and formulas stay text', async () => {
  await app.route('admin', 'POST /search', { q: FORMULA });
  const answers = await everythingFor('admin');
  // Those who may reveal also edit the configuration, and see what was typed into it.
  expect(leaksIn(answers, SECRETS).filter((leak) => !/: (?:configured value|note)$/.test(leak))).toEqual([]);
  const pages = answers.filter(({ type }) => type.startsWith('text/html'));
  expect(pages.filter(({ text }) => text.includes('&lt;img src=x')).length).toBeGreaterThan(15);
  expect(pages.filter(({ text }) => text.includes(MARKUP)).map(({ request }) => request)).toEqual([]);
  const sheets = answers.filter(({ type }) => type.startsWith('text/csv'));
  expect(sheets).toHaveLength(3);
  for (const { text } of sheets) {
    expect(text).toContain(FORMULA);
    expect(text).not.toMatch(/(?:^|,)"?[=+@]/m);
  }
});

test('a reveal needs a reason, shows one session to one person for a while, and never a credential', async () => {
  const seenBy = async (caller: Caller) => found(await (await app.page(caller, '/sessions/<session>')).text(), SECRETS);
  const reveal = (reason: string) =>
    app.action('analyst', 'startRevealAction', ['default', '<session>', formOf({ reason })]);
  expect((await app.route('analyst', 'POST /sessions/<session>/reveal', { reason: ' ' })).status).toBe(400);
  expect(await (await reveal(' ')).text()).toContain('Say why');
  expect(await seenBy('analyst')).toEqual([]);

  await reveal('Whose card was it?');
  expect(await seenBy('analyst')).toEqual(
    expect.arrayContaining(['card', 'phone', 'confidential code', 'reply', 'user id']),
  );
  expect(await seenBy('analyst')).not.toContain('credential');
  expect(await seenBy('admin')).toEqual([]);
  expect(found(await (await app.route('analyst', 'GET /incidents/<incident>/report.md')).text(), SECRETS)).toEqual([]);
  const [entry] = (await (await app.route('admin', 'GET /access-log?kind=reveals')).json()).items;
  expect(entry).toMatchObject({
    actor: 'analyst@example.com',
    subject: app.names.session,
    detail: 'Whose card was it?',
  });

  await app.server.sql('UPDATE reveals SET expires_at = now()');
  expect(await seenBy('analyst')).toEqual([]);
});

test('no notification holds any of it', () => {
  const posts = app.receiver.at('/hook').map(({ body }) => body);
  expect(posts.length).toBeGreaterThanOrEqual(4);
  expect(app.mailbox.mails).not.toEqual([]);
  expect(found([...posts, ...app.mailbox.mails.map(({ text }) => text)].join(), WORDS, SECRETS)).toEqual([]);
});

test('nor does the database, a log or a metric, even after requests that fail', async () => {
  const value = `${WORDS.get('reply')} ${CREDENTIAL}`;
  await app.server.send(`{"resourceSpans": ${value}`);
  await app.server.request('import?name=a.jsonl', { method: 'POST', body: `{"messages": ${value}}` });
  await app.action('viewer', 'readFieldsAction', ['default', '<session>', '<step>', value, value]);
  await app.callers.nobody.signIn(`${WORDS.get('reply')}@example.com`, value);

  const folder = join(app.server.env.HEADWATER_DATA as string, 'postgres');
  // Only the embedded database logs into the data folder.
  const files = CLUSTER ? [] : readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const postgresLogs = files.filter((file) => file.endsWith('.log'));
  const metrics = await fetch(`${app.server.url}/metrics`, { headers: { authorization: `Bearer ${METRICS_TOKEN}` } });
  const kept = {
    dump: await dumpDatabase(app.server),
    log: app.server.output(),
    postgres: postgresLogs.map((file) => readFileSync(join(folder, file), 'utf8')).join(),
    metrics: await metrics.text(),
  };
  expect([kept.dump, kept.log, kept.metrics]).toEqual(
    [FORMULA, 'A page failed', 'headwater_'].map((text) => expect.stringContaining(text)),
  );
  expect(
    leaksIn(
      Object.entries(kept).map(([request, text]) => ({ request, text })),
      WORDS,
      SECRETS,
    ),
  ).toEqual([]);
});

test('views, searches, reveals, exports and changes are in the access log, which cannot be changed', async () => {
  const actionsOf = async (query: string) =>
    (await (await app.route('admin', `GET /access-log?limit=1000&${query}`)).json()).items.map(({ action }) => action);
  const expected = {
    'sign-ins': ['user.sign-in'],
    views: ['session.view', 'incident.view', 'prompt.view'],
    searches: ['search.masked'],
    reveals: ['session.reveal'],
    exports: ['context.export', 'posture.export', 'incident.export', 'config.export', 'access-log.export'],
    changes: ['channel.create', 'config.save', 'session.erase', 'incident.open', 'member.join'],
  };
  for (const [kind, actions] of Object.entries(expected))
    expect(await actionsOf(`kind=${kind}`)).toEqual(expect.arrayContaining(actions));
  expect(await actionsOf('kind=changes')).not.toContain('session.view');
  expect((await actionsOf('q=VIEWER@')).filter((action) => action === 'session.view')).toHaveLength(1);
  expect(await actionsOf('q=%25')).toEqual([]);

  const exported = await (await app.route('admin', 'GET /access-log/export?format=jsonl')).text();
  const paged: string[] = [];
  for (let cursor: string | null = ''; cursor !== null;) {
    const page = await (await app.route('admin', `GET /access-log?limit=7&cursor=${cursor}`)).json();
    paged.push(...page.items.map((entry) => `${JSON.stringify(entry)}\n`));
    cursor = page.nextCursor;
  }
  expect(paged.join('')).toBe(exported);

  for (const statement of ["UPDATE access_log SET actor = 'x'", 'DELETE FROM access_log', 'TRUNCATE access_log']) {
    await expect(app.server.sql(statement)).rejects.toThrow('append-only');
  }
});
