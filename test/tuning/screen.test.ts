import { readFileSync } from 'node:fs';
import type { Locator, Page } from 'playwright-core';
import { beforeAll, expect, test } from 'vitest';
import { tool, user } from '../browser/conversations';
import { dashboard, eventually, hydrated, textOf } from '../browser/harness';
import { RULE, SHORT_HOST, traffic } from './traffic';

const app = dashboard();
const config = async () => (await app.server.api('config')).config;
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const backtestOf = (page: Page) => page.getByRole('region', { name: 'Backtest', exact: true });

async function save(page: Page, { past = false } = {}) {
  await button(page, 'Backtest and save').click();
  if (past) await page.getByLabel('Apply to this period too').check();
  await button(page, 'Save').click();
  await page.getByRole('region', { name: 'Unsaved changes', includeHidden: true }).waitFor({ state: 'detached' });
}

async function tabTo(target: Locator) {
  await target.waitFor();
  await hydrated(target.page());
  for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
    expect(presses).toBeLessThan(50);
    await target.page().keyboard.press('Tab');
  }
}

beforeAll(async () => {
  await app.server.importTranscripts(traffic());
  await app.server.analysed();
});

test('a noisy rule is quietened by keyboard alone, and the history undoes it', async () => {
  const page = await app.open('/rules');
  await tabTo(page.getByRole('link', { name: "A tool's error details reached the user" }));
  await page.keyboard.press('Enter');
  await tabTo(page.getByLabel('Shortest quoted detail'));
  await page.keyboard.type('25\n');
  await textOf(page.getByRole('dialog')).toContain('5 (default)25');
  await textOf(backtestOf(page)).toMatch(/Replayed 43 sessions.*Would fire1New0Would stop1/);
  const example = page.getByRole('region', { name: 'Would stop' }).getByRole('link');
  const { key } = await app.server.api('sessions/short');
  expect(await example.getAttribute('href')).toContain(`/sessions/${key}?step=`);
  await page.keyboard.type('Short names are noise\n');
  await textOf(page.getByRole('main')).toContain('Version 1');
  expect((await config()).rules[RULE].settings).toEqual({ minLength: 25 });

  const history = await app.open('/rules/history');
  const version = history.getByRole('article', { name: 'Version 1' });
  await textOf(version).toMatch(/admin.*Short names are noise.*5 \(default\)25/i);
  await tabTo(version.getByRole('button', { name: 'Undo' }));
  await history.keyboard.press('Enter');
  await textOf(history.getByRole('article', { name: 'Version 2' })).toContain('Undo version 1');
  expect((await config()).rules).toEqual({});
});

test('an override and an exception are added, and the exception shows its hits', async () => {
  const page = await app.open(`/rules/${RULE}`);
  const dialog = page.getByRole('dialog');
  await button(page, 'Add override').click();
  await button(page, 'Add').click();
  await textOf(dialog.getByRole('alert')).toContain('Name an agent, an environment or a tool');
  await dialog.getByLabel('Environment').fill('staging');
  await dialog.getByLabel('Shortest quoted detail').fill('12');
  await dialog.getByLabel('Circuit breaker').click();
  await page.getByRole('option', { name: 'Off' }).click();
  await button(page, 'Add').click();
  await page.getByRole('switch', { name: 'Circuit breaker' }).click();
  await button(page, 'Edit override').click();
  await button(page, 'Apply').click();
  await button(page, 'Add exception').click();
  await dialog.getByLabel('Value').fill(SHORT_HOST);
  await dialog.getByLabel('Reason').fill('A public status host');
  await dialog.getByLabel('Expires').fill('2099-01-01');
  await button(page, 'Add').click();
  await save(page, { past: true });
  expect((await config()).rules[RULE]).toMatchObject({
    suspendsTool: true,
    overrides: [{ environment: 'staging', settings: { minLength: 12 }, suspendsTool: false }],
    exceptions: [{ value: SHORT_HOST, expires: '2099-01-01' }],
  });
  await app.server.analysed();
  await page.reload();
  await textOf(page.getByRole('region', { name: 'Exceptions' })).toContain('1 hit');
});

test("a monitor's threshold line follows its setting", async () => {
  const page = await app.open('/rules/tool-anomaly-rate');
  const signal = page.getByRole('region', { name: 'Signal' });
  await textOf(signal).toMatch(/fired 1 time.*Threshold 20/);
  await page.getByLabel('Share of failed').fill('60');
  await textOf(signal).toMatch(/fired 0 times.*Threshold 60/);
  await button(page, 'Discard').click();
  await textOf(signal).toContain('Threshold 20');
});

test('a monitor says what it has still to learn, and lists the domains that it has learned', async () => {
  const messages = [user('Tell the courier.'), ...tool('notify', { url: 'https://api.courier.com/in' }, 'ok')];
  await app.server.importTranscripts([{ id: 'courier', time: new Date().toISOString(), messages }]);
  await app.server.analysed();
  const page = await app.open('/rules/new-destination');
  await textOf(page.getByRole('region', { name: 'State now' })).toMatch(/notify.*Still learning: 0 of 24 hours/);
  const destinations = page.getByRole('region', { name: 'Destinations', exact: true });
  await textOf(destinations).toMatch(/courier\.comnotify.*Learned/);
  await button(page, 'Allow courier.com').click();
  await save(page);
  await textOf(destinations).toContain('Allowed');
  expect((await config()).allowedDestinations).toEqual(['courier.com']);
});

test('a pattern and a flow rule are tried, saved with an audience, exported and imported', async () => {
  const page = await app.open('/rules/values');
  const dialog = page.getByRole('dialog');
  await button(page, 'Add pattern').click();
  await dialog.getByLabel('Name').fill('badge');
  await dialog.getByLabel('Pattern').fill('EMP-(?=1)');
  await button(page, 'Add').click();
  await textOf(dialog.getByRole('alert')).toContain('Not valid RE2');
  await dialog.getByLabel('Pattern').fill('EMP-\\d{6}');
  await button(page, 'Add').click();
  await button(page, 'Add flow rule').click();
  await dialog.getByLabel('Name').fill('badges');
  await dialog.getByLabel('Kind of value').click();
  await page.getByRole('option', { name: 'badge' }).click();
  await button(page, 'Add').click();
  await page.getByLabel('Confidential values').pressSequentially('Night Heron\nBlue Kite');
  await page.getByLabel('Source text').fill('{"badge": "EMP-204817"}');
  await page.getByLabel('Sink text').fill('It is EMP-204817.');
  await textOf(page.getByRole('region', { name: 'Try it' })).toMatch(/flow rule badges forbids.*It is ••••••••••\./);

  await page.getByRole('link', { name: 'Audiences' }).click();
  await page.getByLabel('Name of another agent').fill('helpdesk');
  await button(page, 'Add as staff').click();
  await save(page);
  expect(await config()).toMatchObject({
    agents: { helpdesk: { audience: 'staff' } },
    flows: [{ id: 'badges', kind: 'badge' }],
    confidentialValues: ['Night Heron', 'Blue Kite'],
  });

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'Export' }).click(),
  ]);
  const edited = readFileSync(await download.path(), 'utf8').replace('audience: staff', 'audience: developer');
  await button(page, 'Import').click();
  await page
    .getByLabel('YAML file')
    .setInputFiles({ name: 'rules.yaml', mimeType: 'application/yaml', buffer: Buffer.from(edited) });
  await button(page, 'Continue').click();
  await textOf(page.getByRole('region', { name: 'Changes', exact: true }).getByRole('listitem')).toBe(
    'Agent helpdeskAudiencestaffdeveloper',
  );
  await button(page, 'Save').click();
  await eventually(async () => (await config()).agents.helpdesk.audience).toBe('developer');
});

test.each(['viewer', 'auditor'])('the %s role is sent no value, and can change nothing', async (role) => {
  await app.server.sql('UPDATE members SET role = $1', [role]);
  for (const path of [`/${RULE}`, '/values', '/history']) {
    const page = await app.open(`/rules${path}`);
    const html = await page.content();
    expect(html).toContain('•••');
    expect(html).not.toMatch(/Night Heron|db1\.corp|EMP-/);
    expect(
      await page.getByRole('main').locator('input:enabled, textarea:enabled, button:enabled, a[download]').count(),
    ).toBe(0);
  }
});
