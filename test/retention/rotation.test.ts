import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { signedIn } from '../access/support';
import { headwater } from '../support/cli';
import { type Server, serverEnv, startServer } from '../support/server';
import { asJson, chatAttributes, span } from '../support/spans';

it('rotates a key file and then a variable under running servers, which go on', async () => {
  const first = await startServer({ DATABASE_URL: undefined }, ['--only', 'collector,web']);
  onTestFinished(first.stop);
  const folder = first.env.HEADWATER_DATA as string;
  const keyIn = (name: string) => readFileSync(join(folder, name), 'utf8').trim();
  const withKey = (HEADWATER_SECRET_KEY: string) => ({ DATABASE_URL: first.databaseUrl, HEADWATER_SECRET_KEY });
  const opens = async (key: string) => (await headwater(['retention'], withKey(key))).code === 0;
  const say = async (server: Server, session: string) => {
    expect((await server.send(asJson([span(chatAttributes({ session }))]))).status).toBe(200);
  };
  const original = keyIn('secret.key');
  const worker = await startServer(withKey(original), ['--only', 'worker']);
  onTestFinished(worker.stop);
  await say(first, 'before');

  expect(await headwater(['rotate-key'], first.env)).toMatchObject({ code: 0, stdout: '' });
  const second = keyIn('secret.key');
  expect(
    readdirSync(folder)
      .filter((name) => name.startsWith('secret.key.'))
      .map(keyIn),
  ).toEqual([original]);
  const refused = await headwater(
    ['serve', '--only', 'worker'],
    await serverEnv({ ...withKey(original), HEADWATER_DATA: folder }),
  );
  expect(refused.stderr).toContain('has been retired');

  const third = (await headwater(['rotate-key'], withKey(second))).stdout.trim();
  expect(await Promise.all([second, third].map(opens))).toEqual([true, true]);
  expect((await headwater(['rotate-key', '--finish'], withKey(second))).stderr).toContain('A newer secret key');
  expect(await headwater(['rotate-key', '--finish'], withKey(third))).toMatchObject({ code: 0 });
  expect(await opens(second)).toBe(false);

  // Both servers started with a key that is now retired. Sign-in and a new project's keys are first needed here.
  await say(first, 'after');
  await first.analysed();
  const admin = await signedIn(first);
  expect((await admin.api('sessions/after')).status).toBe(200);
  await first.sql("INSERT INTO projects (slug, name, wrapped_keys) SELECT 'new', 'New', wrapped_keys FROM projects");
  await first.sql("INSERT INTO analysis_jobs (project_id, session_key) VALUES (2, 'x')");
  await expect.poll(() => first.sql('SELECT FROM analysis_jobs'), { timeout: 30_000 }).toEqual([]);

  const later = await startServer(withKey(third), ['--only', 'web']);
  onTestFinished(later.stop);
  for (const session of ['before', 'after']) expect((await later.api(`sessions/${session}`)).replies).toHaveLength(1);
  expect(first.output() + worker.output()).not.toMatch(/failed/i);
  const logged = await first.sql("SELECT action FROM access_log WHERE action LIKE 'secret-key.%' ORDER BY id");
  expect(logged.map(({ action }) => action.slice(11))).toEqual(['add', 'retire', 'add', 'retire']);
}, 180_000);
