import { expect, it } from 'vitest';
import { dashboard, eventually, textOf } from '../browser/harness';
import { headwater } from '../support/cli';
import { asJson, leakAttributes, span } from '../support/spans';
import { earlier } from './support';

const app = dashboard();

async function store(session: string, user: string) {
  await app.server.send(asJson([span({ ...leakAttributes(session), 'user.id': user })]));
  await app.server.analysed();
  return (await app.server.api(`sessions/${session}`)).key;
}

it('shortens the period after a warning, and then shows what is left of a session', async () => {
  const key = await store('old', 'cy');
  for (const [table, at] of Object.entries({
    evidence: 'received_at',
    extracts: 'arrived_at',
    sessions: 'last_arrival_at',
  })) {
    await app.server.sql(`UPDATE ${table} SET ${at} = ${earlier(at, '3 hours')}`);
  }
  expect((await headwater(['retention', '--content', '2h'], app.server.env)).stderr).toContain('content of 1 session');

  const page = await app.open('/settings/retention');
  await page.getByLabel('Keep content for').fill('500');
  await page.getByRole('button', { name: 'Save' }).click();
  await page.getByText('Records must be kept at least as long as content.').waitFor();
  await page.getByLabel('Keep content for').fill('2');
  await page.getByRole('combobox', { name: 'Unit' }).click();
  await page.getByRole('option', { name: 'hours' }).click();
  await page.getByRole('button', { name: 'Save' }).click();
  await textOf(page.getByRole('dialog')).toContain('The content of 1 session, older than 2 hours');
  expect(await app.server.api('retention')).toMatchObject({ contentHours: 720 });
  await page.getByRole('button', { name: 'Save and delete' }).click();
  await eventually(async () => (await app.server.request('sessions/old')).status).toBe(410);

  await page.goto(`/p/default/sessions/${key}/spans`);
  await page.getByRole('paragraph').filter({ hasText: 'The content of this session has expired' }).waitFor();
  await page.getByRole('region', { name: 'Findings' }).getByRole('link').first().click();
  await textOf(page.getByRole('dialog')).toContain('no longer stored');
  const { items } = await app.server.api('search', { q: 'billing-db.corp.internal' });
  expect(items).toMatchObject([{ sessionId: 'old', sentOut: true }]);
});

it('erases a user from the page and a session from the command line, but not by a key', async () => {
  const key = await store('hers', 'dee@example.com');
  await store('his', 'eli');
  const body = JSON.stringify({ kind: 'session', id: 'his' });
  expect((await app.server.request('erasures', { method: 'POST', body })).status).toBe(403);
  expect((await headwater(['erase', '--session', 'his'], app.server.env)).stderr).toContain('Add --yes');
  expect((await app.server.request('sessions/his')).status).toBe(200);
  expect((await headwater(['erase', '--session', 'his', '--yes'], app.server.env)).stdout).toContain(
    'Erased 1 session',
  );

  const page = await app.open('/settings/retention');
  await page.getByRole('button', { name: 'Erase…' }).click();
  await page.getByLabel('Id', { exact: true }).fill('dee@example.com');
  await page.getByRole('button', { name: 'Find sessions' }).click();
  await textOf(page.getByRole('dialog')).toContain('1 session will be erased for good');
  await page.getByRole('button', { name: 'Erase for good' }).click();
  await eventually(() => page.getByRole('table', { name: 'Erasures' }).getByText('Done').count()).toBe(2);
  await page.goto(`/p/default/sessions/${key}`);
  await page.getByRole('main').getByText('This session was erased').waitFor();
  const { items } = await app.server.api('search', { q: 'billing-db.corp.internal' });
  expect(items.map(({ sessionId }) => sessionId)).not.toEqual(
    expect.arrayContaining([expect.stringMatching(/hers|his/)]),
  );
});
