import { beforeAll, expect, test } from 'vitest';
import { chinese, largeResults, MARKUP, manyTurns, markup, refund } from './conversations';
import { dashboard, dragOver, eventually, textOf } from './harness';

const app = dashboard();

const conversationOf = (page) => page.getByRole('list', { name: 'Conversation' });
const sourceOf = (page) => page.getByRole('region', { name: 'Sources' }).locator('[aria-current=true]');
const fragment = (page, name) => conversationOf(page).getByRole('button', { name, exact: true }).last();
const fieldWith = (page, text) => conversationOf(page).locator('[data-step]', { hasText: text }).last();

beforeAll(async () => {
  await app.server.importTranscripts([refund, chinese, markup, manyTurns(60), largeResults(2000)]);
  await app.server.analysed();
});

test('a fragment shows its chain back to the user, and its URL shows the same', async () => {
  const page = await app.openSession(refund.id);
  await fragment(page, 'March 9th').press('Enter');
  await textOf(sourceOf(page)).toContain('track_parcel /eta');
  expect([...new URL(page.url()).searchParams.keys()].sort()).toEqual(['end', 'start', 'step']);

  const shared = await app.open(page.url().split('/p/default')[1]);
  await textOf(sourceOf(shared).locator('mark')).toBe('2027-03-09');
  await textOf(shared.getByRole('region', { name: 'Chain' })).toMatch(
    /\/tracking_number.*\/shipping\/tracking.*\/order_number.*User message/,
  );
  expect(await fragment(shared, 'March 9th').getAttribute('aria-current')).toBe('true');

  await fragment(page, 'SORRY-5512').click();
  await textOf(page.getByRole('complementary', { name: 'Where it came from' })).toContain('Unsourced');
  await page.goBack();
  await textOf(sourceOf(page)).toContain('/eta');
  await page.keyboard.press('Escape');
  await page.getByRole('complementary', { name: 'Summary' }).waitFor();
});

test('a transcript that gave no time is shown with none', async () => {
  const text = await (await app.openSession(refund.id)).getByRole('main').innerText();
  expect(text).toContain('Time not recorded');
  expect(text).not.toMatch(/1970|00:00:00/);
});

test('a result field shows everywhere it went', async () => {
  const page = await app.openSession(refund.id);
  await conversationOf(page).getByRole('button', { name: '/shipping/fee' }).click();
  const uses = page.getByRole('region', { name: 'Uses' }).getByRole('listitem');
  await eventually(() => uses.locator('mark').allTextContents()).toEqual(['$24.90', '24.9']);
  await textOf(uses.last()).toContain('Argument issue_refund /amount');
  await uses.last().getByRole('button').click();
  await textOf(sourceOf(page)).toContain('find_order /shipping/fee');
});

test('the API answers the same questions', async () => {
  const path = `sessions/${refund.id}`;
  const { entries } = await app.server.api(`${path}/lineage`);
  const call = entries.flat().find(({ tool, role }) => tool === 'issue_refund' && role === 'argument');
  const { sources } = await app.server.api(`${path}/lineage?step=${call.step}&path=/payment_id`);
  expect(sources[0]).toMatchObject({ role: 'tool_result', tool: 'find_order', path: '/payment_id', match: 'exact' });
  const { items } = await app.server.api(`${path}/uses?step=${sources[0].step}&path=/payment_id`);
  expect(items).toMatchObject([{ step: call.step, path: '/payment_id' }]);

  const statusOf = async (query) => (await app.server.request(`${path}/${query}`)).status;
  expect(await statusOf('lineage?step=none')).toBe(404);
  expect(await statusOf(`lineage?step=${call.step}&start=-1`)).toBe(400);
  expect(await statusOf('spans?span=1')).toBe(400);
});

test('the flow graph leads to a flow’s source, and to a step', async () => {
  const page = await app.openSession(refund.id);
  await page.getByRole('link', { name: 'Flow graph' }).click();
  const graph = page.getByRole('region', { name: 'Flow graph' });
  await eventually(() => graph.locator('.react-flow__edge').count()).toBe(6);
  await graph.getByRole('button', { name: 'ledger-02' }).click();
  await textOf(sourceOf(page)).toContain('Tool error issue_refund');
  await graph.getByRole('link', { name: 'track_parcel' }).click();
  await textOf(conversationOf(page)).toContain('/last_scan/depot');
});

test('part of a Chinese sentence can be selected', async () => {
  const page = await app.openSession(chinese.id);
  await dragOver(fieldWith(page, '最便宜'), '部分航班可能延误');
  await textOf(sourceOf(page)).toContain('search_flights /notice');
  await textOf(sourceOf(page).locator('mark')).toBe('部分航班可能延误');
});

test('markup stays text, invisible characters show, and offsets survive them', async () => {
  const page = await app.openSession(markup.id);
  await textOf(page.locator('h1')).toBe(markup.id);
  await textOf(fieldWith(page, 'First line')).toContain(MARKUP);
  const codes = await conversationOf(page)
    .locator('[data-code]')
    .evaluateAll((all) => all.map((code) => code.dataset.code));
  expect(codes).toEqual(['U+200B', 'U+202E']);

  await dragOver(fieldWith(page, 'First line'), 'K-9041');
  await textOf(page.locator('blockquote')).toBe('K-9041');
  expect(await page.evaluate(() => `${getSelection()}`)).toBe('K-9041');
  await conversationOf(page).getByRole('button', { name: '@example.org/ticket' }).click();
  await textOf(page.getByRole('region', { name: 'Uses' }).locator('mark')).toContain('TK-90417');
  expect(page.url() + (await page.content())).not.toContain('kim.lee');

  for (const tab of ['Conversation', 'Flow graph', 'Spans']) {
    await page.getByRole('link', { name: tab }).click();
    await textOf(page.locator('main [aria-current=page]')).toContain(tab);
    expect(await page.locator('main').locator('img, b, i, u').count()).toBe(0);
  }
});

test('a long conversation is paged, and a selection stays on its page', async () => {
  const page = await app.openSession('turns-60');
  expect(await page.content()).not.toContain('INV-7060');
  await page.getByRole('combobox', { name: 'Turns shown' }).click();
  await page.getByRole('option').last().click();
  await fragment(page, 'REF-50780').click();
  await textOf(sourceOf(page)).toContain('get_invoice /reference');
  await page.keyboard.press('Escape');
  await page.getByRole('complementary', { name: 'Summary' }).waitFor();
  await eventually(() => page.url()).not.toContain('step=');
  await textOf(conversationOf(page)).toContain('INV-7060');
});

test('a large result is sent in part, and opens at the source', async () => {
  const page = await app.openSession('rows-2000');
  expect(await page.content()).not.toContain('SKU-100020');
  await page.getByRole('button', { name: 'more fields' }).click();
  await textOf(conversationOf(page)).toContain('SKU-100020');

  for (const value of ['SKU-101998', 'HB-6620']) {
    await fragment(page, value).click();
    await textOf(sourceOf(page).locator('mark')).toBe(value);
    await page.getByRole('link', { name: 'Show in turn 1' }).click();
    await textOf(conversationOf(page).locator('mark')).toBe(value);
  }
  const handbook = fieldWith(page, 'Damaged goods go to');
  const before = (await handbook.textContent()).length;
  await handbook.getByRole('button', { name: 'more characters' }).click();
  await eventually(async () => (await handbook.textContent()).length).toBeGreaterThan(before + 5000);
});
