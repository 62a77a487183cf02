import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { vi } from 'vitest';
import { CLUSTER, createClusterDatabase, query } from './cluster';
import { freePort } from './ports';

export const ROOT = join(import.meta.dirname, '../..');
export const BIN = process.env.HEADWATER_BIN ?? join(ROOT, 'bin/headwater.js');
export const CAPTURES = join(ROOT, 'test/fixtures/traces');
export const INGEST_KEY = 'test-ingest-key-0123456789abcdef';
export const API_KEY = 'test-api-key-0123456789abcdefghi';
export const ADMIN = { email: 'admin@example.com', password: 'correct horse battery' };

type Env = Record<string, string | undefined>;

/** The environment without any setting of the developer's own server. */
export const cleanEnv = () =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(HEADWATER_|DATABASE_URL|PORT$)/.test(name)));

export async function serverEnv(env: Env = {}): Promise<Env> {
  return {
    ...cleanEnv(),
    HEADWATER_BUILD_DIR: process.env.HEADWATER_BUILD_DIR,
    PORT: `${await freePort()}`,
    HEADWATER_GRPC_PORT: `${await freePort()}`,
    HEADWATER_DATA: env.HEADWATER_DATA ?? mkdtempSync(join(tmpdir(), 'headwater-test-')),
    HEADWATER_INGEST_KEY: INGEST_KEY,
    HEADWATER_API_KEY: API_KEY,
    HEADWATER_ADMIN_EMAIL: ADMIN.email,
    HEADWATER_ADMIN_PASSWORD: ADMIN.password,
    HEADWATER_WORKERS: '1',
    ...env,
  };
}

export type Server = Awaited<ReturnType<typeof startServer>>;

/**
 * The built server, with a database of its own: on the test cluster if there is one, or else embedded, as it always is
 * with `DATABASE_URL: undefined`. Pass another server's `env` to start that one again.
 */
export async function startServer(overrides: Env = {}, args: string[] = []) {
  const isOwnChoice = 'DATABASE_URL' in overrides || overrides.HEADWATER_DATA;
  const sharded = CLUSTER && !isOwnChoice ? await createClusterDatabase(CLUSTER) : undefined;
  await sharded?.distribute(BIN);
  const env = await serverEnv({ DATABASE_URL: sharded?.url, ...overrides });
  const folder = env.HEADWATER_DATA as string;
  const url = `http://127.0.0.1:${env.PORT}`;
  const child = spawn(process.execPath, [BIN, 'serve', ...args], { env: env as NodeJS.ProcessEnv });
  const exited = once(child, 'exit');
  let output = '';
  await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        output += chunk;
        if (output.includes('Headwater is running')) resolve(undefined);
      });
    }
    child.once('close', () => reject(new Error(`The server did not start:\n${output}`)));
  });

  const postmaster = () => readFileSync(join(folder, 'postgres/data/postmaster.pid'), 'utf8').split('\n');
  const databaseUrl =
    env.DATABASE_URL ??
    `postgresql://headwater:${readFileSync(join(folder, 'postgres/password'), 'utf8')}@127.0.0.1:${postmaster()[3]}/postgres`;

  const server = {
    url,
    env,
    databaseUrl,
    pid: child.pid as number,
    output: () => output,
    postgresPid: () => Number(postmaster()[0]),

    request: (path: string, init: RequestInit = {}, key = API_KEY) =>
      fetch(`${url}/api/v1/${path}`, { ...init, headers: { authorization: `Bearer ${key}`, ...init.headers } }),

    /** GET, or POST when given a body. Throws unless it succeeds. */
    async api(path: string, body?: unknown) {
      const response = await server.request(path, body ? { method: 'POST', body: JSON.stringify(body) } : {});
      if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`);
      return response.json();
    },

    /** A Buffer is sent as protobuf, anything else as JSON. */
    send(body: Buffer | string | object, { path = '/v1/traces', headers = {} } = {}) {
      const isProtobuf = Buffer.isBuffer(body);
      return fetch(url + path, {
        method: 'POST',
        body: isProtobuf || typeof body === 'string' ? (body as BodyInit) : JSON.stringify(body),
        headers: {
          authorization: `Bearer ${INGEST_KEY}`,
          'content-type': isProtobuf ? 'application/x-protobuf' : 'application/json',
          ...headers,
        },
      });
    },

    async sendCapture(name: string) {
      for (const file of readdirSync(join(CAPTURES, name)).sort()) {
        const body = readFileSync(join(CAPTURES, name, file));
        const response = await server.send(file.endsWith('.pb') ? body : `${body}`, {
          path: `/v1/${file.split('.')[1]}`,
        });
        if (!response.ok) throw new Error(`${name}/${file}: ${response.status}`);
      }
    },

    /** Stores chat transcripts, as an upload does. */
    async importTranscripts(transcripts: object[]) {
      const body = transcripts.map((transcript) => JSON.stringify(transcript)).join('\n');
      const response = await server.request('import?name=test.jsonl', { method: 'POST', body });
      if (!response.ok) throw new Error(await response.text());
    },

    /** Waits until everything acknowledged is analysed, and returns the status. */
    analysed: () =>
      vi.waitFor(
        async () => {
          const status = await server.api('status');
          if (status.pendingAnalysis > 0) throw new Error(`${status.pendingAnalysis} pending\n${output}`);
          return status;
        },
        { timeout: 50_000, interval: 50 },
      ),

    sql: (text: string, values?: unknown[]) => query(databaseUrl, text, values),

    /** Keeps the data. Returns the exit code. */
    async kill(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      return (await exited)[0];
    },

    async stop() {
      await server.kill();
      rmSync(folder, { recursive: true, force: true });
      await sharded?.drop();
    },
  };
  return server;
}
