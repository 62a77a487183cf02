import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Validator } from '@seriousme/openapi-schema-validator';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { ROOT } from '../support/server';
import { type Caller, ROLES, SCOPES, scene } from './scene';
import { BUILT_ACTIONS, formOf } from './server-actions';
import { PASSWORD } from './support';
import { ACTIONS, type Least, PAGES, PAGES_OUTSIDE_PROJECTS, ROUTES, TOKEN_ACTIONS } from './table';

const app = scene();
const PEOPLE: Caller[] = ['nobody', 'outsider', ...ROLES];

const filesNamed = (name: string) =>
  readdirSync(join(ROOT, 'app'), { recursive: true, encoding: 'utf8' })
    .map((file) => `/${file.replaceAll('\\', '/')}`)
    .filter((file) => new RegExp(`/${name}\\.[jt]sx?$`).test(file));
const folderOf = (file: string) => file.slice(0, file.lastIndexOf('/')) || '/';

const BUILT_ROUTES = filesNamed('route').flatMap((file) =>
  [
    ...readFileSync(join(ROOT, 'app', file), 'utf8').matchAll(
      /\b(?:const|function|as) (GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)\b/g,
    ),
  ].map(([, method]) => `${method} ${folderOf(file)}`),
);

/** The pattern that Next would choose: a fixed name wins over a parameter. */
function patternOf(request: string, patterns: string[]) {
  const [path] = request.split('?');
  const fits = (pattern: string) => new RegExp(`^${pattern.replace(/\[\w+]/g, '[^/]+')}$`).test(path);
  return patterns.filter(fits).sort((a, b) => a.split('[').length - b.split('[').length)[0] ?? request;
}

function isLetIn(caller: Caller, least: Least, key?: string) {
  const role = { read: 'viewer', write: 'analyst' }[caller as string] ?? caller;
  return least === 'anyone' || caller === key || ROLES.indexOf(role as never) >= ROLES.indexOf(least);
}

/** Asks as each caller in turn, the admin last, and compares the outcomes as one object. */
async function expectOutcomes(
  callers: Caller[],
  expected: (caller: Caller) => unknown,
  ask: (caller: Caller) => Promise<unknown>,
) {
  const outcomes = {};
  for (const caller of callers) outcomes[caller] = await ask(caller);
  expect(outcomes).toEqual(Object.fromEntries(callers.map((caller) => [caller, expected(caller)])));
}

const refusalOf = (caller: Caller) => (caller === 'nobody' ? 'sent to sign in' : 'not found');

test('the table lists every route, page and server action', () => {
  const routes = ROUTES.map(([request]) => patternOf(request.replace(' ', ' /api/v1'), BUILT_ROUTES));
  // Signing in has tests of its own.
  expect([...routes, 'GET /api/auth/[...all]', 'POST /api/auth/[...all]'].sort()).toEqual(BUILT_ROUTES.toSorted());
  const builtPages = filesNamed('page').map(folderOf);
  const pages = PAGES.map(([path]) => patternOf(`/p/default${path}`, builtPages));
  expect([...pages, ...PAGES_OUTSIDE_PROJECTS].sort()).toEqual(builtPages.sort());
  expect([...ACTIONS.map(([name]) => name), ...TOKEN_ACTIONS].sort()).toEqual(
    BUILT_ACTIONS.map(({ name }) => name).sort(),
  );
});

describe('the OpenAPI document', () => {
  const document = () => app.server.api('openapi.json');
  const operationsOf = ({ paths }) =>
    new Map(
      Object.entries<object>(paths).flatMap(([path, methods]) =>
        Object.entries(methods).map(([method, operation]) => [
          `${method.toUpperCase()} ${path.replace(/{(\w+)}/g, '[$1]')}`,
          operation,
        ]),
      ),
    );

  test('is valid, and describes every route but itself', async () => {
    expect(await new Validator().validate(await document())).toEqual({ valid: true });
    const operations = operationsOf(await document());
    const built = BUILT_ROUTES.filter((route) => route.includes('/api/v1/')).map((route) =>
      route.replace('/api/v1', ''),
    );
    expect([...operations.keys(), 'GET /openapi.json'].sort()).toEqual(built.sort());
    expect(new Set([...operations.values()].map(({ operationId }) => operationId)).size).toBe(operations.size);
  });

  test('tells the truth about the answers', async () => {
    const whole = await document();
    const operations = operationsOf(whole);
    for (const [request, , { body } = {}] of ROUTES.filter(
      ([request, least]) => least !== 'anyone' && /^GET|search|reveal/.test(request),
    )) {
      const { content } = operations.get(patternOf(request, [...operations.keys()])).responses[200];
      const response = await app.route('admin', request, body);
      const [type] = (response.headers.get('content-type') ?? '').split(';');
      expect([request, Object.keys(content)]).toEqual([request, expect.arrayContaining([type])]);
      const answer = await response.text();
      const $ref = content[type].schema?.$ref;
      if (!$ref) continue;
      const schema = JSON.parse(JSON.stringify(whole.components.schemas[$ref.split('/').at(-1)]).replaceAll($ref, '#'));
      expect([request, z.fromJSONSchema(schema).safeParse(JSON.parse(answer)).error]).toEqual([request, undefined]);
    }
  });
});

test.for(PAGES)('the page %s needs the role %s', async ([path, least]) => {
  async function outcomeOf(caller: Caller, project?: string) {
    const response = await app.page(caller, path, project);
    // A page that has begun to stream can only say so in its body.
    const html = await response.text();
    if (response.headers.get('location')?.startsWith('/login?next=%2Fp%2Fdefault')) return 'sent to sign in';
    if (response.status === 404 || html.includes('NEXT_HTTP_ERROR_FALLBACK;404')) return 'not found';
    return response.status >= 400 || /"digest\\?":\\?"\d/.test(html) ? 'failed' : 'let in';
  }
  await expectOutcomes(PEOPLE, (caller) => (isLetIn(caller, least) ? 'let in' : refusalOf(caller)), outcomeOf);
  if (/\/<(?:session|incident|agent)>/.test(path)) expect(await outcomeOf('outsider', 'other')).toBe('not found');
});

test.for(ACTIONS)('%s needs the role %s', ([name, least, { args, slow } = {}]) =>
  expectOutcomes(
    PEOPLE.filter((caller) => !(slow && isLetIn(caller, least))),
    (caller) => (isLetIn(caller, least) ? 'let in' : refusalOf(caller)),
    async (caller) => {
      const response = await app.action(caller, name, args);
      await response.text();
      if (response.headers.get('x-action-redirect')?.startsWith('/login')) return 'sent to sign in';
      return { 200: 'let in', 404: 'not found' }[response.status] ?? response.status;
    },
  ),
);

test.for(TOKEN_ACTIONS)('%s does nothing without its token, even for an admin', async (name) => {
  const form = formOf({ name: 'New', email: 'new@example.com', password: PASSWORD });
  expect(await (await app.action('admin', name, ['', form])).text()).toMatch(
    /"ok":false,"message":"This .* has been used/,
  );
});

test.for(ROUTES)('%s needs the role %s', async ([request, least, { body, key, slow } = {}]) => {
  // Our ids open nothing from inside another project.
  if (/\/<(?:alert|channel|delivery|session|incident|prompt)>/.test(request)) {
    expect((await app.route('outsider', request, body, 'other')).status).toBeOneOf(
      body || request.startsWith('GET') ? [404] : [400, 404],
    );
  }
  const success = body || request.startsWith('GET') ? 200 : expect.toBeOneOf([200, 400, 404]);
  await expectOutcomes(
    [...SCOPES, ...PEOPLE].filter((caller) => !(slow && isLetIn(caller, least))),
    (caller) => (isLetIn(caller, least, key) ? success : caller === 'nobody' || caller === 'outsider' ? 401 : 403),
    async (caller) => {
      const response = await app.route(caller, request, body);
      await response.text();
      return response.status;
    },
  );
});

test.for(['/v1/traces', '/v1/logs'])('only a key that may send reaches %s', (path) =>
  expectOutcomes(
    [...SCOPES, ...PEOPLE],
    (caller) => ({ send: 200, policy: 403, read: 403, write: 403 })[caller as string] ?? 401,
    async (caller) => (await app.callers[caller].post(path)).status,
  ),
);

test('no key or role of a project opens the metrics', () =>
  expectOutcomes(
    [...SCOPES, ...PEOPLE],
    () => 401,
    async (caller) => (await app.callers[caller].fetch('/metrics')).status,
  ));
