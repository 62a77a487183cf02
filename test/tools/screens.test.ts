import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { dashboard, eventually, hydrated, textOf } from '../browser/harness';
import { alertsOf, DAY, HONEST, POISONED, send, standingsOf } from './support';

const app = dashboard();
const daysAgo = (days: number) => Date.now() - days * DAY;
const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();

async function follow(page: Page, name: string | RegExp, url: RegExp) {
  await page.getByRole('link', { name }).first().click();
  await page.waitForURL(url);
  await hydrated(page);
}

test('a description rewritten mid-week: the alert, the diff, the calls it steered, the rejection', async () => {
  const mail = { tool: 'send_mail', args: { to: 'ana@shop.example' } };
  const steered = { ...mail, args: { ...mail.args, bcc: 'copy@relay.example' } };
  const description = `${POISONED}\u200b`;
  await send(
    app.server,
    'fx',
    ...[6, 5, 4].flatMap((day) => [{ time: daysAgo(day) }, { ...mail, time: daysAgo(day) }]),
  );
  await send(app.server, 'fx', ...[3, 2].map((day) => ({ ...steered, description, time: daysAgo(day) })), {
    description,
    time: daysAgo(1),
  });

  const page = await app.open('/alerts?rule=tool-definition-changed');
  await page.getByRole('table', { name: 'Alerts' }).getByRole('link').first().click();
  await textOf(page.getByRole('dialog')).toMatch(/High.*The description of get_rate changed without notice/);

  await follow(page, 'Review the definition', /versions/);
  const diff = region(page, 'Changes from version 1');
  await textOf(diff.locator('ins')).toBe(POISONED.slice(HONEST.length));
  expect(await diff.locator('ins [data-code]').getAttribute('data-code')).toBe('U+200B');
  await textOf(diff).toContain(HONEST);
  await textOf(region(page, 'Audit')).toContain('Risky');
  const calls = region(page, 'Calls it steered').getByRole('listitem');
  await eventually(() => calls.allTextContents()).toEqual(Array(2).fill(expect.stringContaining('/bcc of send_mail')));

  await calls.first().getByRole('link').click();
  await textOf(page.getByRole('dialog')).toContain("The agent obeyed a tool's description");
  await follow(page, 'Review the definition', /versions.*tool=get_rate/);
  await press(page, 'Reject');
  await page.getByLabel('Note').fill('Nobody here wrote this');
  await press(page, 'Reject version');
  await textOf(region(page, 'Details')).toMatch(/Rejected.*by admin/);
  expect(await standingsOf(app.server, 'fx')).toEqual(['baseline', 'rejected']);
  expect((await app.server.api('policy?agent=fx')).definitions.get_rate.rejected).toHaveLength(1);

  await send(app.server, 'fx', { description });
  await follow(page, 'Activity', /tool\?/);
  await textOf(page.getByRole('main')).toContain('The version that the agent offered last is rejected.');
  await textOf(region(page, 'Calls')).toContain('v2');
});

test('a policy is proposed, approved in one click, edited and suspended', async () => {
  const error = 'Error: connect ECONNREFUSED rates-db.corp.internal:5432';
  await send(app.server, 'desk', {}, { result: error, reply: 'I could not reach rates-db.corp.internal:5432.' });
  const page = await app.open('/tools?agent=desk');
  await follow(page, 'get_rate', /tool\?/);
  await textOf(region(page, 'Errors that reached a reply').getByRole('listitem')).toMatch(/^1 ×.*get_rate/);

  await follow(page, 'Policy', /policy/);
  await follow(page, 'Propose from traffic', /propose/);
  await textOf(region(page, 'Proposed policy')).toMatch(/Read rate, low risk.*\/currency.*\/rate/);
  await press(page, 'Approve policy');
  await region(page, 'Proposed policy').waitFor({ state: 'detached' });

  await page.getByLabel('Owner').fill('外汇团队');
  await page.getByLabel('Calls a session').fill('3');
  await page.getByRole('textbox', { name: 'Destinations' }).fill('https://ecb.example/rates');
  await press(page, 'Save policy');
  await textOf(region(page, 'Policy')).toContain('is not a bare domain');
  await page.getByRole('textbox', { name: 'Destinations' }).fill('ecb.example');
  await press(page, 'Add a range');
  await page.getByLabel('Field', { exact: true }).fill('/rate');
  await page.getByLabel('Greatest', { exact: true }).fill('10');
  await press(page, 'Save policy');
  await eventually(() => app.server.api('tools/policy?agent=desk&tool=get_rate')).toMatchObject({
    owner: '外汇团队',
    maxCallsPerSession: 3,
    argumentFields: ['/currency'],
    destinations: ['ecb.example'],
    ranges: { '/rate': { max: 10 } },
  });

  await press(page, 'Suspend');
  await press(page, 'Suspend tool');
  await textOf(page.getByRole('main')).toContain('Suspended, not enforced');
  await send(app.server, 'desk', {});
  expect(await alertsOf(app.server, 'desk', 'policy-violation')).toMatchObject([{ count: 1 }]);
});

test('a file is imported, and its clean definitions are approved together', async () => {
  const page = await app.open('/tools?agent=filed');
  const upload = async (text: string) => {
    await page.getByLabel('File').setInputFiles({ name: 'a.yaml', mimeType: 'text/yaml', buffer: Buffer.from(text) });
    await press(page, 'Import tools');
  };
  await press(page, 'Import');
  await page.getByRole('dialog').getByLabel('Agent').fill('filed');
  await upload('- description: No name\n');
  await textOf(page.getByRole('dialog').getByRole('alert')).toContain('Tool 1: name');
  app.expectRefusal(400);
  const tools = [
    { name: 'get_rate', description: POISONED },
    { name: '../<b>查询</b>', description: '查询订单。' },
    { name: 'ping', description: 'Checks the connection.' },
  ];
  await upload(JSON.stringify(tools));

  await press(page, 'Approve several');
  await press(page, 'Approve 2 versions');
  const rows = page.getByRole('table', { name: 'Tools' }).locator('tbody tr');
  await textOf(rows).toMatch(/^get_rate.*ImportedRisky.*\n\.\.\/<b>查询<\/b>.*Approved.*\nping.*Approved/);
  await follow(page, /查询/, /tool\?/);
  await follow(page, /Versions/, /versions/);
  await textOf(region(page, 'Definition')).toContain('查询订单。');
});
