import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { headwater } from '../support/cli';
import { dumpDatabase } from '../support/database';
import { ADMIN, type Server, startServer } from '../support/server';
import { addMember, loggedFor, PASSWORD, sha256, signedIn, totp, visitor } from './support';

let server: Server;
let second: Server;

beforeAll(async () => {
  const HEADWATER_SECRET_KEY = 'a key that two servers share';
  server = await startServer({ HEADWATER_SECRET_KEY, HEADWATER_TRUST_PROXY: '127.0.0.1' });
  second = await startServer({ HEADWATER_SECRET_KEY, DATABASE_URL: server.databaseUrl }, ['--only', 'web']);
});
afterAll(async () => {
  await second?.stop();
  await server?.stop();
});

const from = (address: string, at = server) => visitor(at.url, { 'x-forwarded-for': address });
const recover = (...args: string[]) => headwater(['recover', ...args], server.env);

async function withSecondFactor(email: string) {
  await addMember(server, email, 'viewer');
  const person = await signedIn(server, email);
  const { totpURI, backupCodes } = await (await person.auth('two-factor/enable', { password: PASSWORD })).json();
  const key = new URL(totpURI).searchParams.get('secret') ?? '';
  expect((await person.auth('two-factor/verify-totp', { code: totp(key) })).status).toBe(200);
  return { person, key, backupCodes };
}

test('signing in and out is logged, and a cookie dies with its sign-out', async () => {
  await addMember(server, 'ann@example.com', 'viewer');
  const ann = from('192.0.2.1');
  expect(await ann.signIn('ann@example.com', 'not the password')).toBe(401);
  expect(await ann.signIn(' Ann@Example.com ')).toBe(200);
  const copy = visitor(second.url, { cookie: [...ann.jar][0].join('=') });
  expect(await copy.isIn()).toBe(true);
  await ann.auth('sign-out');
  expect(await copy.isIn()).toBe(false);
  expect(await loggedFor(server, 'ann@example.com')).toEqual([
    'user.sign-in-failed wrong password from 192.0.2.1',
    'user.sign-in password from 192.0.2.1',
    'user.sign-out from 192.0.2.1',
  ]);
});

test('a browser that came over TLS gets a secure cookie, even without HEADWATER_URL', async () => {
  const host = `localhost:${server.env.PORT}`;
  const response = await visitor(`http://${host}`, { origin: `https://${host}` }).auth('sign-in/email', ADMIN);
  expect(response.headers.getSetCookie()).toEqual([expect.stringMatching(/session_token=.*; HttpOnly; .*; Secure$/)]);
});

test('there is no sign-up, nor any other endpoint that the dashboard does not use', async () => {
  const admin = await signedIn(server);
  for (const path of ['sign-up/email', 'update-user', 'request-password-reset', 'sign-in/social', 'constructor']) {
    const response = await admin.auth(path, { name: 'x', email: 'x@example.com', password: PASSWORD });
    expect([path, response.status]).toEqual([path, 404]);
  }
  expect((await admin.fetch('/api/auth/list-sessions')).status).toBe(404);
});

test('a new password needs the old one, and ends the other logins', async () => {
  await addMember(server, 'bo@example.com', 'viewer');
  const [here, there] = [await signedIn(server, 'bo@example.com'), await signedIn(server, 'bo@example.com')];
  const change = async (currentPassword: string, newPassword: string) =>
    (await here.auth('change-password', { currentPassword, newPassword })).status;
  expect([await change('a guess', 'another password'), await change(PASSWORD, 'short')]).toEqual([400, 400]);
  expect(await change(PASSWORD, 'another password')).toBe(200);
  expect([await here.isIn(), await there.isIn()]).toEqual([true, false]);
  expect([await there.signIn('bo@example.com'), await there.signIn('bo@example.com', 'another password')]).toEqual([
    401, 200,
  ]);
});

describe('throttling', () => {
  const spend = (counted: string, count: number) =>
    server.sql('UPDATE attempts SET count = $2 WHERE key = $1', [sha256(counted), count]);

  test('guesses sent at once to two servers share one allowance, and the owner elsewhere still gets in', async () => {
    await addMember(server, 'cy@example.com', 'viewer');
    // The second server trusts no proxy, so the addresses claimed to it count for nothing.
    const guessers = Array.from({ length: 14 }, (_, n) => (n % 2 ? from(`192.0.2.${n}`, second) : visitor(server.url)));
    const statuses = await Promise.all(guessers.map((guesser) => guesser.signIn('cy@example.com', 'a guess')));
    expect(statuses.sort()).toEqual([...Array(10).fill(401), ...Array(4).fill(429)]);
    expect(await visitor(second.url).signIn('cy@example.com')).toBe(429);
    expect(await from('198.51.100.1').signIn('cy@example.com')).toBe(200);
    await server.sql("UPDATE attempts SET expires_at = now() - interval '1 second'");
    expect(await visitor(second.url).signIn('cy@example.com')).toBe(200);
  });

  test('one network cannot try many accounts, and many networks cannot try one', async () => {
    expect(await from('2001:db8::1').signIn('nobody@example.com')).toBe(401);
    await spend('network 8193:3512:0:0', 100);
    expect(await from('2001:db8::2').signIn('other@example.com')).toBe(429);
    await spend('account nobody@example.com', 30);
    expect(await from('198.51.100.2').signIn('nobody@example.com')).toBe(429);
    expect(await from('198.51.100.2').signIn('other@example.com')).toBe(401);
  });
});

test('with a second factor, a password opens nothing, and each code works once', async () => {
  const { key, backupCodes } = await withSecondFactor('di@example.com');
  async function attempt(endpoint: string, code: string) {
    const di = visitor(server.url);
    await di.signIn('di@example.com');
    expect(await di.isIn()).toBe(false);
    await di.auth(`two-factor/verify-${endpoint}`, { code });
    return di.isIn();
  }
  const code = totp(key, 1);
  expect([await attempt('totp', totp(key, 9)), await attempt('totp', code), await attempt('totp', code)]).toEqual([
    false,
    true,
    false,
  ]);
  expect([await attempt('backup-code', backupCodes[0]), await attempt('backup-code', backupCodes[0])]).toEqual([
    true,
    false,
  ]);
  expect((await loggedFor(server, 'di@example.com')).map((entry) => entry.replace(/ from .*/, ''))).toEqual([
    'user.sign-in password',
    'account.add-second-factor',
    'user.sign-in-failed wrong code',
    'user.sign-in code',
    'user.sign-in-failed wrong code',
    'user.sign-in backup code',
    'user.sign-in-failed wrong backup code',
  ]);
  const stored = (await dumpDatabase(server)) + server.output();
  for (const secret of [key, backupCodes[1], PASSWORD, 'a guess']) expect(stored).not.toContain(secret);
});

describe('headwater recover', () => {
  test('lets in someone who has lost both factors and is throttled, and nobody else', async () => {
    const { person } = await withSecondFactor('ed@example.com');
    await server.sql('UPDATE attempts SET count = 100');
    const { code, stdout } = await recover('Ed@example.com');
    expect([code, await person.isIn(), await person.signIn('ed@example.com')]).toEqual([0, false, 401]);
    await person.signIn('ed@example.com', stdout.trim());
    expect([await person.isIn(), (await person.api('access-log')).status]).toEqual([true, 403]);
    expect(await loggedFor(server, 'command line')).toEqual(['account.recover ed@example.com']);
  });

  test('makes a new admin only when told of which project', async () => {
    expect(await recover('flo@example.com')).toMatchObject({ code: 2, stderr: expect.stringContaining('--admin-of') });
    const flo = visitor(server.url);
    await flo.signIn('flo@example.com', (await recover('flo@example.com', '--admin-of', 'default')).stdout.trim());
    expect((await flo.api('access-log')).status).toBe(200);
  });
});
