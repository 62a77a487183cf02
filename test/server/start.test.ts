import { once } from 'node:events';
import { mkdirSync, renameSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { headwater, temporaryFolder } from '../support/cli';
import { freePort } from '../support/ports';
import { serverEnv, startServer } from '../support/server';

const withoutPages = ['--only', 'collector'];

async function expectSentence(env: object, pattern: RegExp) {
  const { code, stdout, stderr } = await headwater(['serve', ...withoutPages], env);
  expect({ code, stdout, stderr }).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/^headwater: .*\.\n$/),
  });
  expect(stderr).toMatch(pattern);
}

it('explains a busy port, a folder in use, and a wrong or missing key', async () => {
  const server = await startServer({ HEADWATER_DATA: temporaryFolder() }, withoutPages);
  const { env } = server;
  await expectSentence(await serverEnv({ HEADWATER_DATA: env.HEADWATER_DATA }), /Another Headwater is using/);
  expect((await fetch(`${server.url}/healthz`)).status).toBe(200);
  expect(await server.kill()).toBe(0);
  await expect(server.sql('SELECT 1')).rejects.toThrow('ECONNREFUSED');

  for (const variable of ['PORT', 'HEADWATER_GRPC_PORT']) {
    const other = createServer().listen(Number(env[variable]), '127.0.0.1');
    await once(other, 'listening');
    await expectSentence(env, new RegExp(`Port ${env[variable]} is already in use.* ${variable} `));
    other.close();
  }
  await expectSentence({ ...env, HEADWATER_SECRET_KEY: 'x'.repeat(32) }, /HEADWATER_SECRET_KEY is not the secret key/);
  renameSync(join(env.HEADWATER_DATA, 'secret.key'), join(env.HEADWATER_DATA, 'elsewhere'));
  await expectSentence(env, /needs the secret key/);
});

it('explains an unreachable database and a bad setting', async () => {
  const DATABASE_URL = `postgresql://user:hunter2@127.0.0.1:${await freePort()}/db`;
  await expectSentence({ DATABASE_URL }, /^(?!.*hunter2).*cannot be reached/);
  await expectSentence({ PORT: 'eighty' }, /PORT must be a whole number/);
  await expectSentence({ HEADWATER_INGEST_KEY: 'short' }, /HEADWATER_INGEST_KEY must have at least 24/);
});

it('starts under a folder that only its own user may enter', async () => {
  const folder = join(temporaryFolder(), 'private');
  mkdirSync(folder, { mode: 0o700 });
  const server = await startServer({ HEADWATER_DATA: join(folder, 'my data') }, withoutPages);
  onTestFinished(server.stop);
  expect(await server.sql('SHOW fsync')).toEqual([{ fsync: 'on' }]);
});

it('starts on the packaged Postgres, for a machine that has none', async () => {
  const server = await startServer({ DATABASE_URL: undefined, HEADWATER_POSTGRES: 'packaged' }, withoutPages);
  onTestFinished(server.stop);
  await server.sendCapture('strands');
  expect((await server.sql('SHOW server_version'))[0].server_version).toMatch(/^18\./);
});

it('prints a setup link only while there is no admin', async () => {
  const server = await startServer({ HEADWATER_ADMIN_EMAIL: '', HEADWATER_ADMIN_PASSWORD: '' });
  await server.kill();
  expect(server.output()).toContain(`${server.url}/setup?token=`);
  const again = await startServer({ HEADWATER_DATA: server.env.HEADWATER_DATA });
  await again.stop();
  expect(again.output()).not.toContain('setup');
});
