import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ADMIN, CAPTURES } from '../support/server';
import { asJsonLines, chinese, refund, reply, user } from './conversations';
import { dashboard, eventually, hydrated, signIn, textOf } from './harness';

const app = dashboard({ HEADWATER_ADMIN_EMAIL: undefined, HEADWATER_ADMIN_PASSWORD: undefined });
const spans = readFileSync(join(CAPTURES, 'openinference-openai/01.traces.pb'));
const sendWith = (key) => app.server.send(spans, { headers: { authorization: `Bearer ${key}` } });

test('the setup link creates the first admin, once', async () => {
  await eventually(app.server.output).toContain('/setup?token=');
  const [link] = app.server.output().match(/\/setup\?token=[\w-]+/);
  const page = await app.visit(link);
  await page.getByLabel('Name').fill('Ada');
  await page.getByLabel('E-mail').fill(ADMIN.email);
  await page.getByLabel('Password').fill('short');
  await page.getByRole('button', { name: 'Create account' }).click();
  await textOf(page.locator('form').getByRole('alert')).toContain('at least 8');
  await page.getByLabel('Password').fill(ADMIN.password);
  await page.getByRole('button', { name: 'Create account' }).click();
  await page.waitForURL('/p/default');
  await textOf((await app.visit(link)).locator('h1')).toContain('no longer works');
});

test('signing in is needed, a wrong password says so, and signing out ends it', async () => {
  const page = await app.visit('/p/default/alerts');
  await page.getByLabel('E-mail').fill(ADMIN.email);
  await page.getByLabel('Password').fill('not the password');
  await page.getByRole('button', { name: 'Sign in' }).click();
  await textOf(page.locator('form').getByRole('alert')).toContain('wrong');
  app.expectRefusal(401);
  await signIn(page);
  await page.getByRole('button', { name: 'Account' }).click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await page.waitForURL('/login');
  await page.goto('/p/default');
  expect(new URL(page.url()).pathname).toBe('/login');
});

test('an empty project gives an endpoint and a key, and notices its first span', async () => {
  const page = await app.open();
  await textOf(page.getByRole('figure', { name: 'endpoint' })).toBe(app.server.url);
  await page.getByRole('button', { name: 'Create a key' }).click();
  const key = await page.getByRole('figure', { name: 'key' }).textContent();
  await textOf(page.getByRole('figure', { name: 'environment variables' })).toContain(key);

  await app.server.send('{"resourceSpans": [');
  await textOf(page.getByRole('note')).toContain('1 rejected');
  expect((await sendWith(key)).status).toBe(200);
  await textOf(page.getByRole('region', { name: 'Ingest health' })).toContain('Spans stored8');
  await textOf(page.getByRole('region', { name: 'Needs attention' })).toContain('get_stock_price');
});

test('a key is shown once, and stops working when it is revoked', async () => {
  const page = await app.open('/settings/keys');
  await page.getByRole('button', { name: 'Create key' }).click();
  await page.getByLabel('Name').fill('Staging');
  await page.getByRole('button', { name: 'Create', exact: true }).click();
  const key = await page.getByRole('dialog').getByRole('figure').textContent();
  expect((await sendWith(key)).status).toBe(200);
  await page.getByRole('button', { name: 'Done' }).click();
  const row = page.getByRole('row', { name: 'Staging' });
  await row.getByRole('button', { name: 'Revoke' }).click();
  expect(await page.content()).not.toContain(key);
  await page.getByRole('button', { name: 'Revoke key' }).click();
  await textOf(row).toContain('Revoked');
  await eventually(async () => (await sendWith(key)).status).toBe(401);
});

test('uploaded files become sessions, and a bad one is named with its line', async () => {
  const page = await app.open('/sessions');
  await page.getByRole('button', { name: 'Upload files' }).click();
  const file = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
  await page
    .getByLabel('Files to upload')
    .setInputFiles([
      file('chats.jsonl', `\uFEFF${asJsonLines(refund, chinese).replace('\n', '\r\n\r\n')}`),
      file('broken.jsonl', '{"id": "a", "messages": 3}\n'),
    ]);
  const uploads = page.getByRole('list', { name: 'Uploads' }).getByRole('listitem');
  await textOf(uploads.first()).toContain('records stored');
  await textOf(uploads.last()).toMatch(/broken\.jsonl\D+1/);
  app.expectRefusal(400);
  await page.getByRole('button', { name: 'Done' }).click();
  await textOf(page.getByRole('table')).toContain('My tent still has not arrived');
  await textOf(page.getByRole('table')).toContain('从上海到成都');
});

test('sessions are sorted, paged and filtered through the URL', async () => {
  const turns = (count) =>
    Array.from({ length: count }, (_, n) => [user(`Question ${n}`), reply(`Answer ${n}`)]).flat();
  const chats = Array.from({ length: 60 }, (_, n) => ({
    id: `person${n}@example.org`,
    time: '2020-05-01T10:00:00Z',
    messages: turns(1 + (n % 4)),
  }));
  await app.server.importTranscripts(chats);
  await app.server.analysed();
  const page = await app.open('/sessions', { timezoneId: 'Asia/Shanghai' });
  const links = () => page.locator('tbody a').evaluateAll((all) => all.map((link) => link.getAttribute('href')));
  await textOf(page.getByRole('table')).toContain('May 1, 2020, 18:00 GMT+8');

  await page.getByRole('button', { name: 'Turns' }).click();
  await textOf(page.locator('tbody tr:first-child td:nth-child(4)')).toBe('4');
  const first = await links();
  await page.getByRole('button', { name: 'Next' }).click();
  await eventually(async () => (await links()).length).toBe(13);
  expect(new Set([...first, ...(await links())]).size).toBe(63);
  await page.getByRole('button', { name: 'Previous' }).click();
  await eventually(links).toEqual(first);

  await page.getByLabel('Session or user id').fill('person7@example.org');
  await page.keyboard.press('Enter');
  await eventually(async () => (await links()).length).toBe(1);
  expect(page.url()).not.toContain('person7');
  await page.getByRole('button', { name: 'Clear' }).click();
  await page.getByRole('combobox', { name: 'Show' }).click();
  await page.getByRole('option', { name: 'With findings' }).click();
  await eventually(() => page.url()).toContain('show=findings');
  await page.reload();
  await eventually(async () => (await links()).length).toBe(2);
});

test('the palette and the narrow navigation lead to screens, and the theme lasts', async () => {
  const page = await app.open('', { viewport: { width: 390, height: 800 } });
  await page.getByRole('button', { name: 'Open navigation' }).click();
  await page.getByRole('dialog').getByRole('link', { name: 'Alerts' }).click();
  await page.waitForURL('**/alerts');
  await hydrated(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  for (const command of ['dark', 'keys']) {
    await page.keyboard.press('Control+k');
    await page.getByRole('combobox', { name: 'Commands' }).fill(command);
    await page.keyboard.press('Enter');
  }
  await page.waitForURL('**/settings/keys');
  await page.reload();
  expect(await page.evaluate(() => getComputedStyle(document.documentElement).colorScheme)).toBe('dark');
});
