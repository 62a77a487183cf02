import { expect, test, vi } from 'vitest';
import { PLANTS } from '@/lib/demo/plants';
import { weekUntil } from '@/lib/demo/week';
import { dashboard, textOf } from '../browser/harness';
import { headwater } from '../support/cli';
import { API_KEY } from '../support/server';

const app = dashboard();

const stored = async () =>
  (
    await app.server.sql(`SELECT (SELECT count(*)::int FROM projects) AS projects, (SELECT count(*)::int FROM evidence) AS evidence,
      (SELECT count(*)::int FROM sessions) AS sessions, (SELECT sum(count)::int FROM alerts) AS findings`)
  )[0];

const settled = () =>
  vi.waitFor(
    async () =>
      expect(await app.server.sql('SELECT FROM analysis_jobs UNION ALL SELECT FROM monitor_jobs')).toEqual([]),
    { timeout: 50_000, interval: 200 },
  );

test('Load demo opens a project of its own, in which each plant has an open alert and honest traffic none', async () => {
  const page = await app.open();
  await page.getByRole('button', { name: 'Load demo' }).click();
  await page.waitForURL('/p/demo', { timeout: 50_000 });
  await textOf(page.getByRole('main')).toContain('Open alerts');
  await settled();
  expect(await app.server.api('status')).toMatchObject({ spans: 0 });

  const [{ created_at }] = await app.server.sql("SELECT created_at FROM projects WHERE slug = 'demo'");
  const week = weekUntil(created_at.getTime());
  expect((await stored()).sessions).toBe(week.length);
  const found = await app.server.sql(`WITH a AS MATERIALIZED (SELECT id, status = 'open' AS open FROM alerts)
    SELECT s.started_at, bool_or(a.open) AS open FROM findings f
    JOIN sessions s ON s.key = f.session_key JOIN a ON a.id = f.alert_id GROUP BY 1 ORDER BY 1`);
  expect(found.map(({ started_at, open }) => [started_at.getTime(), open])).toEqual(
    week.filter(({ plant }) => plant).map(({ time }) => [time, true]),
  );
  expect(found).toHaveLength(PLANTS.length);
  expect(await app.server.sql("SELECT rule FROM findings WHERE coalesce(session_key, '') = ''")).toEqual([]);
}, 110_000);

test.each([
  ['with a key', () => ({ HEADWATER_API_KEY: API_KEY, PORT: app.server.env.PORT })],
  ["with the server's settings", () => ({ ...app.server.env, HEADWATER_API_KEY: undefined })],
])('headwater demo %s loads it again, which adds nothing', async (_, env) => {
  const before = await stored();
  const { code, stdout } = await headwater(['demo'], env());
  expect(code).toBe(0);
  expect(stdout).toContain(`${before.sessions} sessions`);
  expect(stdout).toContain(`${app.server.url}/p/demo`);
  await settled();
  expect(await stored()).toEqual(before);
});
