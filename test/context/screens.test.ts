import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { beforeAll, expect, test } from 'vitest';
import { dashboard, eventually, hydrated, textOf } from '../browser/harness';
import { expireContent, FIELDS, promptOf, send, VALUES, WEEKS } from './traffic';

const app = dashboard();
beforeAll(() =>
  send(
    app.server,
    ...WEEKS,
    { id: 'w1', agent: '客服/v2', daysAgo: 2, turns: [{ fields: [FIELDS.tier] }] },
    { id: 'w2', agent: '客服/v2', turns: [{ fields: [FIELDS.tier], prompt: promptOf('Be thorough.') }] },
  ),
);

const rowsOf = (page: Page, name: string) => page.getByRole('table', { name }).locator('tbody tr');
const becomes = (role: string) => app.server.sql('UPDATE members SET role = $1', [role]);

test('an admin sets the level of an inferred field, names an owner, and reads what changed in a prompt', async () => {
  const page = await app.open('/context?agent=undeclared');
  await textOf(rowsOf(page, 'Fields').filter({ hasText: 'email' })).toContain('inferred');
  await page.getByRole('button', { name: 'Level of email: no level' }).click();
  await page.getByRole('menuitemradio', { name: 'Secret' }).click();
  await page.getByRole('button', { name: 'Level of email: secret' }).waitFor();

  await page.getByRole('link', { name: 'Agents', exact: true }).click();
  await page.getByRole('link', { name: '客服/v2' }).click();
  await page.getByRole('button', { name: 'Edit' }).click();
  await page.getByLabel('Owner', { exact: true }).fill('Care team');
  await page.getByRole('button', { name: 'Save' }).click();
  await textOf(page.getByRole('definition')).toContain('Care team');
  await rowsOf(page, 'Prompt versions').getByRole('link').first().click();
  await textOf(page.getByRole('dialog').locator('del, ins')).toBe('brief\nthorough');
  expect(await page.content()).not.toMatch(VALUES);
});

test('an auditor finds every call in which one confidential field entered the prompt', async () => {
  await becomes('auditor');
  const page = await app.open('');
  const sent: Promise<string>[] = [];
  page.on('requestfinished', (request) =>
    sent.push(
      request
        .response()
        .then(async (response) => `${await response?.text()}`)
        .catch(() => ''),
    ),
  );
  await page.getByRole('link', { name: 'Context', exact: true }).click();
  await textOf(rowsOf(page, 'Fields').filter({ hasText: 'account_ref' })).toContain('Confidential');
  expect(await page.getByRole('button', { name: /^Level of/ }).count()).toBe(0);
  await page.getByRole('link', { name: 'account_ref', exact: true }).first().click();

  const calls = rowsOf(page, 'Model calls');
  await eventually(() => calls.count()).toBe(6);
  const answer = page.getByRole('region', { name: 'Who saw it' });
  await textOf(answer).toContain('refunds saw account_ref Confidential in 1 model call.');
  await textOf(answer).toMatch(/support saw account_ref Confidential in 5 model calls\..*get_weather \(1\)/);

  await page.getByRole('button', { name: 'Export' }).click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('menuitem', { name: 'CSV' }).click(),
  ]);
  const csv = readFileSync(await download.path(), 'utf8');
  expect(csv.match(/,account_ref,billing,confidential,true,/g)).toHaveLength(6);

  await page.getByLabel('User id').fill('lee@example.com');
  await page.keyboard.press('Enter');
  await eventually(() => calls.count()).toBe(3);
  await page.getByRole('link', { name: 'Users' }).click();
  await eventually(() => rowsOf(page, 'Users').count()).toBe(1);
  expect(await page.getByRole('main').textContent()).not.toContain('example.com');

  await page.getByRole('link', { name: 'Flows' }).click();
  await page.getByRole('link', { name: 'account_ref reached Replies in 1 call' }).click();
  await eventually(() => calls.count()).toBe(1);
  expect([csv, page.url(), ...(await Promise.all(sent))].join()).not.toMatch(VALUES);
});

test('after content has expired, the keyboard alone tells who saw a field last week', async () => {
  await becomes('auditor');
  await expireContent(app.server);
  const page = await app.open('/context?agent=support');
  const { keyboard } = page;
  const focused = () => page.evaluate(() => document.activeElement?.ariaLabel ?? document.activeElement?.textContent);
  await keyboard.press('f');
  await keyboard.type('account');
  await keyboard.press('Enter');
  await eventually(focused).toBe('account_ref');
  await keyboard.press('Tab');
  await keyboard.press('Tab');
  expect(await focused()).toBe('3 calls in the last 7 days: account_ref');
  await keyboard.press('Enter');
  const calls = rowsOf(page, 'Model calls');
  await eventually(() => calls.count()).toBe(3);

  await eventually(() => page.evaluate(() => document.activeElement?.matches('[data-row-link]'))).toBe(true);
  await keyboard.press('Enter');
  const drawer = page.getByRole('dialog');
  await textOf(drawer).toContain('Model call 3 of 3');
  await keyboard.press('j');
  await textOf(drawer).toContain('account_ref entered the prompt');
  await textOf(drawer).toContain('Reached get_weather');
  await keyboard.press('ArrowLeft');
  await textOf(drawer.getByRole('row', { name: 'account_ref' })).toContain('Withheld');
  expect(await drawer.getByRole('link', { name: 'Open the session' }).count()).toBe(0);
});

test("an auditor follows a failed check to its offender, and is given no prompt's text", async () => {
  await becomes('auditor');
  const { prompts } = await app.server.api('agents/undeclared');
  const page = await app.open(`/agents/undeclared?prompt=${prompts.items[0].id}`);
  await textOf(page.getByRole('listitem', { name: 'Context fields' })).toMatch(/Not sent.*context-over-trust/);
  expect(
    await page
      .getByRole('dialog')
      .or(page.getByRole('button', { name: 'Edit' }))
      .count(),
  ).toBe(0);
  await hydrated(page);
  await page.getByRole('listitem', { name: 'No secret enters a prompt' }).getByRole('link').click();
  await textOf(page.getByRole('region', { name: 'Who saw it' })).toContain('undeclared saw email');
});
