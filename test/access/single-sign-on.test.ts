import { once } from 'node:events';
import { createServer } from 'node:http';
import Provider from 'oidc-provider';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { freePort } from '../support/ports';
import { ADMIN, type Server, startServer } from '../support/server';
import { loggedFor, sha256, signedIn, type Visitor, visitor } from './support';

const CLIENT = { client_id: 'headwater', client_secret: 'the secret of the client' };
const providerServer = createServer();
let server: Server;
let issuer: string;

beforeAll(async () => {
  // The provider's advice on settings for production.
  for (const level of ['info', 'warn'] as const) vi.spyOn(console, level).mockImplementation(() => {});
  issuer = `http://127.0.0.1:${await freePort()}`;
  server = await startServer({
    HEADWATER_OIDC_ISSUER: issuer,
    HEADWATER_OIDC_CLIENT_ID: CLIENT.client_id,
    HEADWATER_OIDC_CLIENT_SECRET: CLIENT.client_secret,
    HEADWATER_OIDC_NAME: 'Example ID',
  });
  const provider = new Provider(issuer, {
    clients: [{ ...CLIENT, redirect_uris: [`${server.url}/api/auth/callback/oidc`] }],
    claims: { email: ['email', 'email_verified'], profile: ['name'] },
    findAccount: (_context, email) => ({
      accountId: email,
      claims: () => ({ sub: email, email, email_verified: !email.startsWith('unverified'), name: 'Gil Example' }),
    }),
  });
  providerServer.on('request', provider.callback());
});
afterAll(async () => {
  providerServer.close().closeAllConnections();
  await server?.stop();
});

/** Goes through the provider's own sign-in and consent forms. Returns the address that it sends the browser back to. */
async function atProvider(person: Visitor, email: string, endpoint = 'sign-in/social', next = '/p/default/tools') {
  const there = visitor(issuer);
  let { url } = await (await person.auth(endpoint, { next })).json();
  const prompts = ['login', 'consent'];
  while (!url.startsWith(server.url)) {
    const form = url.includes('/interaction/') && { prompt: prompts.shift() ?? '', login: email, password: 'any' };
    const response = await there.fetch(url, form ? { method: 'POST', body: new URLSearchParams(form) } : {});
    url = response.headers.get('location');
  }
  return url as string;
}

async function signOn(person: Visitor, ...rest: [string, string?, string?]) {
  const response = await person.fetch(await atProvider(person, ...rest));
  return new URL(response.headers.get('location') ?? '', server.url);
}

const invite = (email: string) =>
  server.sql(
    `INSERT INTO invitations (id, project_id, email, role, hash, invited_by, expires_at)
     VALUES ($1, 1, $1, 'viewer', $2, 'admin', now() + interval '1 day')`,
    [email, sha256(email)],
  );

test('passwords work while the provider is down, and the provider works once it is up', async () => {
  const admin = await signedIn(server);
  expect(await (await admin.auth('sign-in/social')).json()).toMatchObject({ code: 'PROVIDER_NOT_FOUND' });
  await once(providerServer.listen(Number(new URL(issuer).port), '127.0.0.1'), 'listening');
  const { searchParams } = new URL((await (await admin.auth('sign-in/social')).json()).url);
  expect([searchParams.get('code_challenge_method'), searchParams.has('nonce')]).toEqual(['S256', true]);
  expect(await (await fetch(`${server.url}/login`)).text()).toContain('Example ID');
});

test('the provider makes an account only for a verified, invited address, and the link is still needed', async () => {
  const gil = visitor(server.url);
  const refused = await signOn(gil, 'gil@example.com');
  expect(await (await gil.fetch(refused.href)).text()).toContain('There is no invitation');
  await invite('unverified@example.com');
  expect((await signOn(gil, 'unverified@example.com')).searchParams.get('error')).toBe('email_not_verified');
  expect(await server.sql('SELECT email FROM users')).toEqual([{ email: ADMIN.email }]);

  await invite('gil@example.com');
  const back = await signOn(gil, 'gil@example.com', 'sign-in/social', '/invite?token=gil%40example.com');
  expect(await (await gil.fetch(back.href)).text()).toContain('Join project');
  expect(await gil.isIn()).toBe(false);
});

test('a password account is not taken over by its address, but its owner can connect it', async () => {
  const elsewhere = visitor(server.url);
  expect((await signOn(elsewhere, ADMIN.email)).searchParams.get('error')).toBe('account_not_linked');
  expect(await elsewhere.isIn()).toBe(false);

  const admin = await signedIn(server);
  expect((await signOn(admin, 'other@example.com', 'link-social')).searchParams.get('error')).toBe(
    'email_does_not_match',
  );
  expect((await signOn(admin, ADMIN.email, 'link-social')).search).toBe('');
  expect((await signOn(elsewhere, ADMIN.email)).pathname).toBe('/p/default/tools');
  expect(await elsewhere.isIn()).toBe(true);
  expect((await loggedFor(server, ADMIN.email)).slice(-2)).toEqual([
    'account.link-provider from 127.0.0.1',
    'user.sign-in single sign-on from 127.0.0.1',
  ]);
  expect(
    await server.sql('SELECT id FROM accounts WHERE num_nonnulls(id_token, access_token, refresh_token) > 0'),
  ).toEqual([]);
});

test('the answer of the provider works only in the browser that asked, and leads only to our own pages', async () => {
  const other = visitor(server.url);
  await other.fetch(await atProvider(visitor(server.url), ADMIN.email));
  expect(await other.isIn()).toBe(false);
  expect((await signOn(other, ADMIN.email, 'sign-in/social', '//elsewhere.example/p/x')).href).toBe(`${server.url}/`);
});
