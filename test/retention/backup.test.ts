import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, it, onTestFinished } from 'vitest';
import { headwater, temporaryFolder } from '../support/cli';
import { query } from '../support/cluster';
import { type Server, startServer } from '../support/server';
import { asJson, chatAttributes, span } from '../support/spans';

const contentOf = (file: string) => gunzipSync(readFileSync(file)).toString();
const reply = '订单已发货\u2028 walnut';

async function say(server: Server, session: string) {
  expect((await server.send(asJson([span(chatAttributes({ session, reply }))]))).status).toBe(200);
  await server.analysed();
}

async function expectRestored(env: Record<string, string>) {
  const server = await startServer(env);
  try {
    expect((await server.api('sessions/saved')).replies[0].text).toBe(reply);
    await say(server, 'after');
    expect(await server.api('status')).toMatchObject({ spans: 2 });
    expect(server.output()).not.toMatch(/failed/i);
  } finally {
    await server.stop();
  }
}

it('backs up a running embedded database of the packaged build, and restores it whole or not at all', async () => {
  const server = await startServer({ DATABASE_URL: undefined, HEADWATER_POSTGRES: 'packaged' });
  onTestFinished(server.stop);
  await say(server, 'saved');
  const folder = temporaryFolder();
  const [file, key, cut, again] = ['backup.gz', 'key', 'cut.gz', 'again.gz'].map((name) => join(folder, name));
  expect(await headwater(['backup', file, '--key', key], server.env)).toMatchObject({ code: 0, stderr: '' });
  expect([file, key].map((path) => statSync(path).mode & 0o077)).toEqual([0, 0]);
  expect(contentOf(file)).not.toMatch(new RegExp(`walnut|${readFileSync(key, 'utf8').trim()}`));
  expect((await headwater(['backup', file], server.env)).stderr).toContain('exists');
  expect((await headwater(['restore', file], server.env)).stderr).toContain('not empty');
  await server.kill();

  const target = { HEADWATER_DATA: join(folder, 'data') };
  const refusal = async (args: string[], env = {}) =>
    (await headwater(['restore', ...args], { ...target, ...env })).stderr;
  writeFileSync(cut, readFileSync(file).subarray(0, -30));
  expect(await refusal([file])).toContain('needs its secret key');
  expect(await refusal([key, '--key', key])).toContain('not a Headwater backup');
  expect(await refusal([cut, '--key', key])).toContain('cut short');
  expect(await refusal([file], { HEADWATER_SECRET_KEY: 'x'.repeat(32) })).toContain('does not open');
  expect(existsSync(join(target.HEADWATER_DATA, 'secret.key'))).toBe(false);

  // As an editor on Windows would save it.
  writeFileSync(key, `\ufeff${readFileSync(key, 'utf8').trim()}\r\n`);
  expect(await headwater(['restore', file, '--key', key], target)).toMatchObject({ code: 0, stderr: '' });
  expect(await headwater(['backup', again], target)).toMatchObject({ code: 0 });
  const rowsOf = (path: string) => contentOf(path).split('\n').slice(1).sort();
  expect(rowsOf(again)).toEqual(rowsOf(file));
  expect(readdirSync(folder).filter((name) => name.includes('partial'))).toEqual([]);
  await expectRestored(target);
}, 180_000);

it('backs up and restores the database in DATABASE_URL, by its own commands and by those of Postgres', async () => {
  const secret = { HEADWATER_SECRET_KEY: 'a secret key of the operator' };
  const host = await startServer({ DATABASE_URL: undefined, ...secret });
  onTestFinished(host.stop);
  await say(host, 'saved');
  const emptyDatabase = async (name: string) => {
    await query(host.databaseUrl, `CREATE DATABASE ${name}`);
    return { ...secret, DATABASE_URL: host.databaseUrl.replace(/postgres$/, name) };
  };
  const file = join(temporaryFolder(), 'backup');
  await host.sql('CREATE TABLE of_another_program AS SELECT 1');
  expect(await headwater(['backup', file], { ...secret, DATABASE_URL: host.databaseUrl })).toMatchObject({ code: 0 });
  const own = await emptyDatabase('own');
  expect(await headwater(['restore', file], own)).toMatchObject({ code: 0, stderr: '' });
  await expectRestored(own);

  // A machine with only the packaged build has no pg_dump.
  if (existsSync(join(host.env.HEADWATER_DATA as string, 'postgres-binaries'))) return;
  const dumped = await emptyDatabase('dumped');
  execFileSync('pg_dump', ['--format=custom', `--file=${file}.dump`, host.databaseUrl]);
  execFileSync('pg_restore', ['--no-owner', '--single-transaction', `--dbname=${dumped.DATABASE_URL}`, `${file}.dump`]);
  await expectRestored(dumped);
}, 180_000);
