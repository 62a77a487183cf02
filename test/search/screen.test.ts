import type { Page } from 'playwright-core';
import { beforeAll, expect, test } from 'vitest';
import { dashboard, dragOver, eventually, textOf } from '../browser/harness';
import { conversations, EMAIL, STAFF_CODE } from './conversations';

const app = dashboard();

beforeAll(async () => {
  await app.server.importTranscripts(conversations);
  await app.server.analysed();
});

const rows = (page: Page, list: string) => page.getByRole('region', { name: list }).getByRole('listitem');
const sessions = (page: Page, list: string) => eventually(() => rows(page, list).getByRole('link').allTextContents());

async function searchFor(page: Page, text: string) {
  await page.getByLabel('Value, phrase or id').fill(text);
  await page.keyboard.press('Enter');
}

test('a value pasted into the palette leads to an incident, and enters no URL', async () => {
  const page = await app.open('/sessions');
  const urls: string[] = [];
  page.on('request', (request) => urls.push(decodeURIComponent(request.url())));
  await page.keyboard.press('Control+k');
  await page.getByRole('combobox', { name: 'Commands' }).fill(EMAIL);
  await textOf(page.getByRole('option', { selected: true })).toContain('Search sessions for');
  await page.keyboard.press('Enter');
  await sessions(page, 'Sent it out').toEqual(['replied', 'smuggled']);
  await sessions(page, 'Only saw it').toEqual(['saw']);
  await textOf(page.getByRole('region', { name: 'Summary' })).toContain('To replies, collector.example');
  expect((await page.getByRole('main').innerText()).toLowerCase()).not.toContain('haddad');

  await page.getByLabel('Open incidents as seen outside').check();
  await rows(page, 'Sent it out').last().getByRole('button', { name: 'Open incident' }).click();
  await page.waitForURL(/incidents\/[\w-]+$/);
  const incident = await app.server.api(`incidents/${page.url().split('/').at(-1)}`);
  expect(JSON.stringify(incident.steps[0])).toContain('outside');
  await page.goBack();
  await sessions(page, 'Only saw it').toEqual(['saw']);
  expect(urls.join()).not.toContain('haddad');
});

test('a command still comes first in the palette', async () => {
  const page = await app.open('/search');
  await page.keyboard.press('Control+k');
  await page.keyboard.type('rules');
  await textOf(page.getByRole('option', { selected: true })).toBe('Rules');
});

test('part of a Chinese sentence is highlighted, and opens the session at that place', async () => {
  const page = await app.open('/search');
  await searchFor(page, '不会影响');
  await textOf(rows(page, 'Sent it out').locator('mark')).toBe('不会影响');
  await textOf(page.getByRole('main').getByRole('status')).toBe(`Scanned ${conversations.length} sessions.`);
  await page.getByRole('link', { name: 'chinese' }).click();
  await textOf(page.getByRole('complementary').getByRole('blockquote')).toBe('不会影响');
});

test('a value of a session is followed into the others, within the chosen period', async () => {
  const page = await app.openSession('longer');
  await dragOver(page.getByText('Where is ORD').last(), 'ORD-20270102');
  await page.getByRole('link', { name: 'Where else did this go?' }).click();
  await sessions(page, 'Only saw it').toEqual(['saw', 'smuggled']);
  expect(page.url()).not.toContain('20270102');
  await page.getByRole('button', { name: 'Also look inside longer text' }).click();
  await sessions(page, 'Only saw it').toEqual(['saw', 'longer', 'smuggled']);
  await page.getByRole('combobox', { name: 'Period' }).click();
  await page.getByRole('option', { name: 'Last 24 hours' }).click();
  await sessions(page, 'Only saw it').toEqual(['saw', 'longer']);
});

test('the one session that sent out a common value is shown at once, and the rest by pages', async () => {
  const page = await app.open('/search');
  await searchFor(page, STAFF_CODE);
  await sessions(page, 'Sent it out').toEqual(['told-code']);
  await textOf(page.getByRole('region', { name: 'Summary' })).toContain(`only saw it${conversations.length - 1}`);
  for (const count of [100, conversations.length - 1]) {
    await page.getByRole('button', { name: 'Show older' }).click();
    await eventually(() => rows(page, 'Only saw it').count()).toBe(count);
  }
  await eventually(() => page.getByRole('button', { name: 'Show older' }).count()).toBe(0);
});

test('a scan can be cancelled and continued', async () => {
  const page = await app.open('/search');
  // The second request, for the sessions that sent it out, is held so that there is something to cancel.
  await page.route('**/search/stream*', (route) => route.request().postDataJSON().sentOut || route.continue());
  await searchFor(page, 'Opening hours');
  await eventually(() => rows(page, 'Only saw it').count()).toBe(50);
  await page.getByRole('progressbar').waitFor();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await textOf(page.getByRole('main').getByRole('status')).toContain('Stopped after');
  await page.unrouteAll();
  await page.getByRole('button', { name: 'Continue' }).click();
  await textOf(page.getByRole('main').getByRole('status')).toBe(`Scanned ${conversations.length} sessions.`);
  expect(await rows(page, 'Only saw it').count()).toBe(100);
});
