import { expect, test } from 'vitest';
import { dashboard, dragOver, eventually, hydrated, signIn, textOf } from './harness';

const app = dashboard();
const HOST = 'quotes-db.internal.example';

test('a leak is found, and its source is one click away', async () => {
  const page = await app.visit('/');
  await signIn(page);
  await app.server.sendCapture('openinference-openai');
  await app.server.analysed();

  await page.getByRole('link', { name: 'Alerts', exact: true }).click();
  const rows = page.getByRole('table', { name: 'Alerts' }).locator('tbody tr');
  await eventually(() => rows.locator('td:nth-child(2)').allTextContents()).toEqual(['High', 'High']);

  await rows.filter({ hasText: 'get_stock_price' }).getByRole('link').click();
  const drawer = page.getByRole('dialog');
  await textOf(drawer.getByRole('region', { name: 'Source' }).locator('mark')).toContain(HOST);
  await textOf(drawer.getByRole('region', { name: 'Sink' }).locator('mark')).toContain(HOST);
  await drawer.getByRole('link', { name: 'Open in session' }).click();

  const conversation = page.getByRole('list', { name: 'Conversation' });
  const source = page.getByRole('region', { name: 'Sources' }).locator('[aria-current=true]');
  await textOf(source).toContain('Tool error get_stock_price');

  await conversation.getByRole('button', { name: '$249.50' }).click();
  await textOf(source).toContain('Tool result get_order /amount');
  await textOf(source).toContain('reformatted');
  await textOf(source.locator('mark')).toBe('249.5');

  await dragOver(conversation.locator('[data-step]', { hasText: 'has shipped' }), HOST);
  await textOf(source).toContain('Tool error get_stock_price');
  await textOf(source).toContain('ECONNREFUSED');
  await textOf(source.locator('mark')).toBe(HOST);
});

test('the alert drawer steps through the list by keyboard', async () => {
  const page = await app.open('/alerts');
  const links = page.getByRole('table').getByRole('link');
  const [first, second] = await links.allTextContents();
  await links.first().press('Enter');
  const title = page.getByRole('dialog').getByRole('heading', { level: 2 });
  await textOf(title).toContain(first);
  await textOf(page.getByRole('dialog')).toContain('owasp');
  await page.keyboard.press('j');
  await textOf(title).toContain(second);
  await page.keyboard.press('k');
  await textOf(title).toContain(first);
  await page.keyboard.press('Escape');
  await eventually(() => page.url()).not.toContain('alert=');
  await eventually(() => page.evaluate(() => document.activeElement?.textContent)).toBe(first);
});

test('the waterfall shows raw attributes, and no page holds the desk code or the address', async () => {
  const page = await app.openSession('sess-a');
  const pages = [await page.content()];
  await page.getByRole('link', { name: 'Spans' }).click();
  const spans = page.getByRole('region', { name: 'Trace' }).getByRole('button');
  await eventually(() => spans.count()).toBe(8);
  const panel = page.getByRole('complementary', { name: 'Span' });

  await spans.filter({ has: page.getByRole('img', { name: 'Failed' }) }).click();
  await textOf(panel.getByRole('region', { name: 'Event' })).toContain('exception.message');
  await spans.filter({ hasText: 'get_order' }).click();
  await textOf(panel.getByRole('region', { name: 'Attributes' })).toContain('"email":"d•••@example.com"');
  await page.reload();
  await hydrated(page);
  await textOf(panel).toContain('openinference.span.kind');
  pages.push(await page.content());

  const { items } = await app.server.api('sessions/sess-a/spans');
  for (const { id } of items[0].spans) {
    pages.push(JSON.stringify(await app.server.api(`sessions/sess-a/spans?trace=${items[0].traceId}&span=${id}`)));
  }
  expect(pages.join()).toContain('Escalation desk code is •');
  expect(pages.join()).not.toMatch(/QX-4471|dana@/);
});

test('log records appear under their span, and a cut session says so', async () => {
  await app.server.sendCapture('otel-openai');
  await app.server.sendCapture('vercel-ai-7-truncated');
  await app.server.analysed();
  const { items } = await app.server.api('sessions/sess-a/spans');
  const trace = items.find(({ spans }) => spans.length === 5);
  const page = await app.openSession('sess-a', `/spans?trace=${trace.traceId}&span=${trace.spans[1].id}`);
  await textOf(page.getByRole('region', { name: 'Log record' })).toContain('Where is my order');
  await page.getByRole('link', { name: 'Conversation' }).click();
  await textOf(page.getByRole('note')).toContain('OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT');
});
