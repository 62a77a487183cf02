import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { createServer } from 'node:https';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { refund } from '../browser/conversations';
import { dashboard, eventually, hydrated, signIn, textOf, violationsIn } from '../browser/harness';
import { temporaryFolder } from '../support/cli';
import { freePort } from '../support/ports';
import { ADMIN } from '../support/server';
import { callAction, formOf } from './server-actions';
import { loggedFor, PASSWORD, signedIn, totp, visitor } from './support';

const app = dashboard();
const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).last().click();
const shown = (page: Page, label: string) => page.getByRole('figure', { name: label }).locator('pre').innerText();

async function choose(page: Page, label: string, option: string) {
  await page.getByRole('combobox', { name: label, exact: true }).click();
  await page.getByRole('option', { name: option }).click();
}

async function invite(page: Page, email: string, role: string) {
  await press(page, 'Invite');
  await page.getByLabel('E-mail').fill(email);
  await choose(page, 'Role', role);
  await press(page, 'Create link');
  const link = await shown(page, 'link');
  await press(page, 'Done');
  return link;
}

const ANN = { email: 'ann@example.com', password: PASSWORD };

test('an invitation works once, and a change of role or a removal holds at once', async () => {
  const admin = await app.open('/settings/members');
  const [replaced, link] = [await invite(admin, ANN.email, 'Admin'), await invite(admin, 'Ann@example.com', 'Auditor')];
  expect(await violationsIn(admin)).toEqual([]);
  const page = await app.visit(link);
  await page.getByLabel('Name').fill('Ann');
  await page.getByLabel('Password').fill(PASSWORD);
  await press(page, 'Create account');
  await page.waitForURL('/p/default');
  for (const spent of [link, replaced]) expect(await (await fetch(spent)).text()).toContain('no longer works');

  const ann = await signedIn(app.server, ANN.email);
  expect((await ann.api('incidents')).status).toBe(403);
  await admin.reload();
  await hydrated(admin);
  await choose(admin, `Role of ${ANN.email}`, 'Viewer');
  await eventually(async () => (await ann.api('incidents')).status).toBe(200);
  await choose(admin, `Role of ${ADMIN.email}`, 'Viewer');
  await admin.getByText('A project needs an admin').first().waitFor();
  await press(admin, 'Remove');
  await press(admin, 'Remove member');
  await eventually(ann.isIn).toBe(false);
  await eventually(async () => (await loggedFor(app.server, ADMIN.email)).slice(-3)).toEqual([
    'invitation.create ann@example.com as auditor',
    'member.change ann@example.com as viewer',
    'member.remove ann@example.com',
  ]);
});

test('a new project is joined with an account that exists, whose password the link cannot set', async () => {
  const admin = await app.open('/settings/projects');
  await press(admin, 'New project');
  await admin.getByRole('dialog').getByLabel('Name').fill('Payments');
  await press(admin, 'Create');
  await admin.waitForURL('/p/payments');
  await admin.goto('/p/payments/settings/members');
  await hydrated(admin);
  const link = await invite(admin, ANN.email, 'Analyst');

  const token = new URL(link).searchParams.get('token');
  const accept = async (email: string) =>
    (
      await callAction(visitor(app.server.url), 'acceptAsNewUserAction', [
        token,
        formOf({ name: 'X', email, password: 'a chosen password' }),
      ])
    ).text();
  expect(await accept(ANN.email)).toContain('This address has an account');
  expect(await accept('other@example.com')).toContain('This invitation is for');

  const page = await app.visit(link);
  await page.getByRole('link', { name: 'Sign in to join' }).click();
  await page.getByLabel('E-mail').fill(ANN.email);
  await page.getByLabel('Password').fill(PASSWORD);
  await press(page, 'Sign in');
  await page.getByRole('button', { name: 'Join project' }).waitFor();
  await hydrated(page);
  await press(page, 'Join project');
  await page.waitForURL('/p/payments');
});

test('a second factor is added, and a link survives both steps of signing in', async () => {
  const page = await app.visit('/p/payments/account');
  await signIn(page, ANN);
  await press(page, 'Turn on');
  await page.getByRole('dialog').getByLabel('Password').fill(PASSWORD);
  await press(page, 'Continue');
  const key = await shown(page, 'setup key');
  expect(await violationsIn(page)).toEqual([]);
  await page.getByRole('textbox', { name: 'Code' }).fill(totp(key));
  await press(page, 'Verify');
  const [backupCode] = (await shown(page, 'backup codes')).split('\n');

  const later = await app.visit('/p/payments/alerts?status=all');
  await later.getByLabel('E-mail').fill(ANN.email);
  await later.getByLabel('Password').fill(PASSWORD);
  await press(later, 'Sign in');
  await press(later, 'Use a backup code');
  await later.getByLabel('Backup code').fill(backupCode);
  await press(later, 'Verify');
  await later.waitForURL('/p/payments/alerts?status=all');
});

test('a session is revealed for a reason, which the access log shows', async () => {
  await app.server.importTranscripts([{ ...refund, messages: [{ role: 'user', content: 'I am noor@example.org.' }] }]);
  await app.server.analysed();
  const page = await app.openSession(refund.id);
  await textOf(page.getByRole('main')).toContain('n•••@example.org');
  await press(page, 'Reveal');
  await page.getByLabel('Reason').fill('Ticket 4411');
  await page.keyboard.press('Enter');
  await page.getByRole('main').getByText('noor@example.org').waitFor();
  await hydrated(page);
  await press(page, 'Mask again');
  await page.getByRole('main').getByText('n•••@example.org').waitFor();

  const log = await app.open('/settings/access-log');
  await choose(log, 'Show', 'Reveals');
  await textOf(log.locator('tbody tr')).toMatch(/^[^\n]*admin@example.com.*session.reveal.*Ticket 4411$/);
  expect(await violationsIn(log)).toEqual([]);
});

test('markup that got into a page could run nothing', async () => {
  const page = await app.open();
  await page.evaluate(() => {
    const button = document.body.appendChild(document.createElement('button'));
    button.setAttribute('onclick', 'document.title = "ran"');
    button.click();
  });
  await app.expectProblem('Content Security Policy');
  expect(await page.title()).not.toBe('ran');
  const policies = await Promise.all(
    [1, 2].map(async () => (await fetch(`${app.server.url}/login`)).headers.get('content-security-policy')),
  );
  expect(policies[0]).toMatch(/script-src 'nonce-[^']{22,}' 'strict-dynamic';.*frame-ancestors 'none'/);
  expect(policies[0]).not.toBe(policies[1]);
});

test.for(['http://127.0.0.1:1', 'null', ''])('a cookie changes nothing from the origin "%s"', async (origin) => {
  const admin = await signedIn(app.server);
  const headers = { origin, 'content-type': 'application/json' };
  const answers = [
    await callAction(admin, 'renameProjectAction', ['default', formOf({ name: 'Taken' })], { origin }),
    await admin.api('config', { method: 'PATCH', body: '{}', headers }),
    await admin.fetch('/api/auth/sign-out', { method: 'POST', body: '{}', headers }),
    await fetch(`${app.server.url}/api/auth/sign-in/email`, { method: 'POST', body: JSON.stringify(ADMIN), headers }),
  ];
  expect(answers.map(({ status }) => status)).toEqual([403, 403, 403, 403]);
});

/** Ends TLS on loopback and, like nginx by default, does not pass the host on. */
async function startProxy(port: number, upstream: string) {
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => join(temporaryFolder(), name));
  const options = '-x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost'.split(' ');
  execFileSync('openssl', ['req', ...options, '-keyout', key, '-out', cert], { stdio: 'ignore' });
  const proxy = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (incoming, outgoing) => {
    const headers = { ...incoming.headers, host: new URL(upstream).host, 'x-forwarded-for': '203.0.113.9' };
    const forwarded = request(upstream + incoming.url, { method: incoming.method, headers }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode ?? 502, answer.headers)),
    );
    incoming.pipe(forwarded.on('error', () => outgoing.destroy()));
  });
  await once(proxy.listen(port, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close().closeAllConnections());
}

test('behind a TLS proxy, cookies are secure, actions work, and the log has the address of the browser', async () => {
  const port = await freePort();
  const baseURL = `https://127.0.0.1:${port}`;
  await app.restart({ HEADWATER_URL: baseURL, HEADWATER_TRUST_PROXY: '127.0.0.1' });
  await startProxy(port, app.server.url);
  const page = await app.visit('/p/default/settings/members', { baseURL, ignoreHTTPSErrors: true });
  await signIn(page);
  expect(await invite(page, 'bo@example.com', 'Viewer')).toContain(`${baseURL}/invite?token=`);
  expect(await page.context().cookies()).toContainEqual(
    expect.objectContaining({
      name: '__Secure-headwater.session_token',
      secure: true,
      httpOnly: true,
      sameSite: 'Lax',
    }),
  );
  expect((await page.request.get('/login')).headers()).toHaveProperty('strict-transport-security');
  expect(await loggedFor(app.server, ADMIN.email)).toContain('user.sign-in password from 203.0.113.9');
});
