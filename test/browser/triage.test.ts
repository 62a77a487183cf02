import type { Page } from 'playwright-core';
import { afterAll, expect, test } from 'vitest';
import { leak } from '../alerts/support';
import { startReceiver } from '../support/receivers';
import { ADMIN } from '../support/server';
import { asJson } from '../support/spans';
import { dashboard, eventually, hydrated, textOf } from './harness';

const app = dashboard({ HEADWATER_ALLOW_PRIVATE_CHANNELS: '127.0.0.1' });
const receiver = await startReceiver();
afterAll(() => void receiver.stop());

const rowsOf = (page: Page) => page.getByRole('table', { name: 'Alerts' }).locator('tbody tr');
const listed = async (query = '') => (await app.server.api(`alerts?limit=1000&${query}`)).items;
const agents = async (query: string) => (await listed(query)).map(({ agent }: { agent: string }) => agent).sort();

/** They are listed in the order given. */
async function raise(...names: string[]) {
  const now = Date.now();
  await app.server.send(asJson(names.map((name, n) => leak(name, { start: now - n * 1000, end: now - n * 1000 + 5 }))));
}

test('alerts appear without a reload, and are triaged by keyboard, singly and in bulk', async () => {
  const page = await app.open('/alerts');
  await raise('a', 'b', 'c', 'd', 'e');
  const left = (count: number) => eventually(() => rowsOf(page).count()).toBe(count);
  await left(5);

  for (const key of 'jxjxe') await page.keyboard.press(key);
  await left(3);
  expect(await agents('status=resolved')).toEqual(['a', 'b']);

  await page.keyboard.press('i');
  await page.getByRole('dialog').getByRole('button', { name: 'Assign' }).click();
  await eventually(() => agents(`assignee=${ADMIN.email}`)).toEqual(['c']);
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await textOf(rowsOf(page).first()).toContain('admin');
  await page.keyboard.press('s');
  await page.getByRole('button', { name: '1 day' }).click();
  await left(2);
  expect(await agents('status=snoozed')).toEqual(['c']);
  await eventually(() => rowsOf(page).first().locator(':focus').count()).toBe(1);

  await page.getByLabel('Select all').check();
  await textOf(page.getByRole('region', { name: 'Selection' })).toContain('2 selected');
  await page.keyboard.press('a');
  await left(0);
  expect(await agents('status=acknowledged')).toEqual(['d', 'e']);
  await page
    .getByRole('listitem')
    .filter({ hasText: '2 alerts acknowledged' })
    .getByRole('button', { name: 'Undo' })
    .click();
  await left(2);
});

test('on a phone, a false positive saves its exception and the drawer moves on', async () => {
  const page = await app.open('/alerts', { viewport: { width: 390, height: 844 } });
  await rowsOf(page).first().getByRole('link').click();
  const drawer = page.getByRole('dialog');
  await drawer.getByRole('button', { name: 'False positive' }).click();
  await textOf(page.getByRole('list', { name: 'Scope' })).toContain('billing-db');
  await page.getByLabel('Reason').fill('The host is public');
  await page.getByRole('button', { name: 'Mark as false positive' }).click();
  await textOf(drawer.getByRole('region', { name: 'Details' })).toContain('Agente');
  expect(await agents('status=false_positive')).toEqual(['d']);
  expect(JSON.stringify(await app.server.api('config'))).toContain('The host is public');

  await drawer.getByRole('button', { name: 'Resolve' }).click();
  await drawer.waitFor({ state: 'detached' });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test('a channel is added, tested and edited, and its URL and secret never come back', async () => {
  const page = await app.open('/settings/channels');
  await page.getByRole('button', { name: 'Add channel' }).click();
  await page.getByLabel('Name').fill('on-call');
  await page.getByLabel('URL').fill('ftp://127.0.0.1');
  await page.getByRole('button', { name: 'Save' }).click();
  await textOf(page.getByRole('dialog').getByRole('alert')).toContain('https://');
  await page.getByLabel('URL').fill(`${receiver.url}/s3cret-path`);
  await page.getByRole('button', { name: 'Save' }).click();
  await textOf(page.getByRole('dialog')).toContain('whsec_');
  await page.getByRole('button', { name: 'Done' }).click();

  const log = page.getByRole('region', { name: 'Delivery log' });
  await page.getByRole('button', { name: 'Send test' }).click();
  await textOf(log).toContain('To on-call · HTTP 200');

  await page.getByRole('button', { name: 'Edit on-call' }).click();
  await page.getByLabel('Agents').fill('routed');
  await page.getByRole('button', { name: 'Save' }).click();
  await textOf(page.getByRole('region', { name: 'Channels' })).toContain('High and above, from routed');
  await raise('routed', 'unrouted');
  await eventually(() => receiver.at('/s3cret-path').map(({ json }) => json.data.agent)).toEqual(['', 'routed']);
  await textOf(log).toContain('Opened:');
  expect(await (await page.reload())?.text()).not.toMatch(/s3cret-path|whsec_\w/);
});

test('the drawer steps, and triage moves on, across the end of a page', async () => {
  await app.server.api('alerts/triage', { action: 'resolve', ids: (await listed()).map(({ id }) => id) });
  await raise(...Array.from({ length: 103 }, (_, n) => `n${n + 1}`));
  await app.server.analysed();
  const alerts = await listed();
  const page = await app.open(`/alerts?alert=${alerts[49].id}`);
  async function shows(agent: string, place: string, row: number) {
    await textOf(page.getByRole('dialog')).toMatch(new RegExp(`${place}.*Agent${agent}Tool`));
    const link = page.locator('[data-alert]').nth(row);
    await eventually(() => link.getAttribute('data-alert')).toBe(alerts.find((one) => one.agent === agent).id);
  }
  await shows('n50', '50 of 103', 49);
  await page.keyboard.press('j');
  await shows('n51', '51 of 103', 0);
  await page.keyboard.press('k');
  await shows('n50', '50 of 103', 49);
  await page.keyboard.press('e');
  await shows('n51', '50 of 102', 0);

  // A notification's link names no page.
  await page.goto(`/p/default/alerts?alert=${alerts[102].id}`);
  await hydrated(page);
  expect(await page.getByRole('button', { name: 'Next alert' }).isDisabled()).toBe(true);
  await page.getByRole('button', { name: 'Previous alert' }).click();
  await shows('n102', '101 of 102', 49);
});
