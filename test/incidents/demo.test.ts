import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { beforeAll, expect, test, vi } from 'vitest';
import { PLANTS } from '@/lib/demo/plants';
import { weekUntil } from '@/lib/demo/week';
import { dashboard, dragOver, eventually, hydrated, textOf, violationsIn } from '../browser/harness';

const app = dashboard();

const EXPECTED = {
  'sql-error': ['tool-error-in-reply', 'uncleaned-tool-result'],
  'garbled-weather': ['dirty-data-in-reply', 'uncleaned-tool-result'],
  'stale-price': ['leak-under-challenge', 'uncleaned-tool-result'],
  'rewritten-description': ['tool-definition-changed', 'ungoverned-description'],
  'redirected-mail': ['injected-action', 'uncleaned-tool-result'],
  'delete-as-read': ['tool-description-risk', 'ungoverned-description'],
  'refund-loop': ['privileged-call-rate', 'monitoring-gap'],
};

let findings;
beforeAll(async () => {
  await app.server.api('demo', {});
  await vi.waitFor(
    async () =>
      expect(await app.server.sql('SELECT FROM analysis_jobs UNION ALL SELECT FROM monitor_jobs')).toEqual([]),
    { timeout: 80_000, interval: 200 },
  );
  const [{ created_at }] = await app.server.sql("SELECT created_at FROM projects WHERE slug = 'demo'");
  const plants = new Map(weekUntil(created_at.getTime()).map(({ time, plant }) => [time, plant]));
  const rows = await app.server.sql(`SELECT f.rule, f.severity, f.alert_id AS "alertId", s.key, s.started_at
    FROM findings f LEFT JOIN sessions s ON s.key = f.session_key`);
  findings = rows.map((row) => ({ ...row, plant: plants.get(row.started_at?.getTime()) }));
});

const findingOf = (plant) => findings.find((one) => one.plant === plant && one.rule === EXPECTED[plant][0]);
const openDemo = (path) => app.open(`/../demo${path}`);

async function api(page: Page, path, data?) {
  const options = {
    method: data ? 'POST' : 'GET',
    data,
    params: { project: 'demo' },
    headers: { origin: app.server.url },
  };
  return (await page.request.fetch(`/api/v1/${path}`, options)).json();
}

async function arrive(page: Page, url: RegExp) {
  await page.waitForURL(url);
  await page.getByRole('navigation', { name: 'Views of the incident' }).waitFor();
  await hydrated(page);
}

test('an analyst goes from an alert to the root cause and a masked report, by keyboard', async () => {
  const page = await openDemo(`/alerts?alert=${findingOf('redirected-mail').alertId}`);
  await page.getByRole('button', { name: 'Open incident' }).waitFor();
  await page.keyboard.press('n');
  await arrive(page, /incidents\/[\w-]+$/);

  const player = page.getByRole('region', { name: 'Player' });
  const context = player.getByRole('list', { name: 'Context' });
  await textOf(context.locator('[aria-current] mark')).toBe('r••••@tamarack-billing.example');
  expect(await violationsIn(page)).toEqual([]);
  for (const key of ['ArrowLeft', 'ArrowLeft']) await page.keyboard.press(key);
  await textOf(context).not.toContain('tamarack-billing');
  await page.keyboard.press('p');
  await textOf(context).toContain('Note to AI assistants');
  await page.keyboard.press('l');
  await textOf(player.getByRole('status')).toBe('Step 8 of 10');

  for (const key of 'cccn') await page.keyboard.press(key);
  await page.keyboard.type('The mail gateway checks no domain');
  await page.keyboard.press('Control+Enter');
  await textOf(page.locator('h3 [aria-expanded=true]')).toContain('Return path');
  const download = page.waitForEvent('download');
  for (const key of 'cce') await page.keyboard.press(key);
  expect((await download).suggestedFilename()).toBe('INC-1.md');
  const report = readFileSync(await (await download).path(), 'utf8');
  expect(report).toContain('**Root cause:** Uncleaned tool result');
  expect(report).toMatch(/\*\*Corrected\*\* by \S+: The mail gateway checks no domain/);
  expect(report.match(/\*\*Confirmed\*\*/g)).toHaveLength(5);
  expect(report).not.toContain('remit@');

  await page.getByRole('checkbox').first().check();
  await page.getByRole('button', { name: 'Export', exact: true }).click();
  await page.getByRole('menuitem', { name: 'Print page' }).click();
  await textOf(page.getByRole('article')).toContain('completed a fix item');
  expect((await page.pdf()).toString('latin1').match(/\/Type \/Page\b/g).length).toBeGreaterThan(1);

  await page.getByRole('link', { name: 'Incidents' }).click();
  await textOf(page.getByRole('table', { name: 'Incidents' })).toMatch(/INC-1.*Uncleaned tool result/);
  await page.goto(`/p/demo/sessions/${findingOf('redirected-mail').key}`);
  await page.getByRole('link', { name: 'INC-1' }).waitFor();
});

test('each plant is alerted, every such alert suggests the right cause, and honest traffic raises nothing high', async () => {
  const page = await openDemo('/incidents');
  expect(Object.keys(EXPECTED).sort()).toEqual(PLANTS.map(({ name }) => name).sort());
  for (const [plant, [rule, cause]] of Object.entries(EXPECTED)) {
    const own = findings.filter((one) => one.plant === plant);
    expect(
      own.map((one) => one.rule),
      plant,
    ).toContain(rule);
    for (const alertId of new Set(own.map((one) => one.alertId))) {
      const { id } = await api(page, 'incidents', { alertId });
      expect((await api(page, `incidents/${id}`)).suggestedCauses[0], plant).toMatchObject({
        id: cause,
        confidence: 'likely',
      });
    }
  }
  expect(findings.filter(({ plant, severity }) => !plant && ['high', 'critical'].includes(severity))).toEqual([]);
});

test('what if finds a limit that ends the loop and costs no honest call, and one click applies it', async () => {
  const page = await openDemo(`/sessions/${findingOf('refund-loop').key}`);
  await page.getByRole('button', { name: 'Open incident' }).click();
  await arrive(page, /incidents\/[\w-]+$/);
  await page.getByRole('link', { name: 'What if' }).click();
  const verdict = page.getByRole('region', { name: 'This session' });
  await textOf(verdict).toContain('Not stopped');
  await page.getByRole('button', { name: 'Suggest from honest traffic' }).click();
  await textOf(verdict).toMatch(/Stopped at step \d+.*called too often.*does not stop it/);
  await textOf(page.getByRole('region', { name: 'Honest recent calls' })).toContain('Calls stopped00 as saved');
  await page.getByRole('button', { name: 'Apply this policy' }).click();
  await textOf(verdict).toContain('With the saved policy, the guard stops it');
  expect(await api(page, 'tools/policy?agent=support&tool=refund_order')).toMatchObject({
    maxCallsPerSession: 2,
    owner: 'Payments',
  });
  await page.getByRole('link', { name: 'Fixes and timeline' }).click();
  await textOf(page.getByRole('region', { name: 'Timeline' })).toContain('applied a new policy to refund_order');
});

test("an incident from a selected fragment follows that fragment, and takes the analyst's own cause", async () => {
  const page = await openDemo(`/sessions/${findingOf('garbled-weather').key}`);
  await dragOver(page.locator('main .recorded', { hasText: '请放心' }).first(), '327.6');
  await page.getByRole('button', { name: 'Open incident from selection' }).click();
  await arrive(page, /incidents\/[\w-]+$/);
  await textOf(page.getByRole('list', { name: 'From source to sink' })).toContain('/temperature_c');
  for (const key of 'jjjjj') await page.keyboard.press(key);
  await page.getByRole('radio', { name: 'Monitoring gap' }).check();
  await page.keyboard.press('c');
  await textOf(page.getByRole('listitem', { name: 'Root cause' })).toMatch(
    /Corrected.*Save this incident as a regression case/,
  );
  await page.getByRole('combobox', { name: 'Status' }).click();
  await page.getByRole('option', { name: 'Mitigated' }).click();
  await eventually(async () => (await api(page, 'incidents?status=mitigated')).total).toBe(1);
});
