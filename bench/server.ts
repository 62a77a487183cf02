import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import getPort from 'get-port';
import pg from 'pg';

const ADMIN = { email: 'bench@example.com', password: 'only for the benchmark' };
const API_KEY = 'bench-api-key-0123456789abcdef';
export const INGEST_KEY = 'bench-ingest-key-0123456789abcdef';

export interface BenchServer {
  url: string;
  grpcAddress: string;
  /** GET, or POST when given a body. */
  api<Answer>(path: string, body?: object): Promise<Answer>;
  /** Signs in, and returns a function that fetches with the cookie. */
  browse(): Promise<(path: string, init?: RequestInit) => Promise<Response>>;
  /** Resolves to the number of spans, once all are analysed. */
  analysed(pollMs?: number): Promise<number>;
  /** All tables and indexes. */
  databaseBytes(): Promise<number>;
  /** Of the Node process, on Linux. */
  peakMegabytes(): number;
}

async function succeeded(request: Promise<Response>): Promise<Response> {
  const response = await request;
  if (!response.ok) throw new Error(`${response.url}: ${response.status} ${await response.text()}`);
  return response;
}

function describe(url: string, grpcPort: number, folder: string, pid?: number): BenchServer {
  const read = (name: string): string => readFileSync(join(folder, 'postgres', name), 'utf8');
  const server: BenchServer = {
    url,
    grpcAddress: `127.0.0.1:${grpcPort}`,
    async api(path, body) {
      const init = {
        method: body ? 'POST' : 'GET',
        body: JSON.stringify(body),
        headers: { authorization: `Bearer ${API_KEY}` },
      };
      return (await succeeded(fetch(`${url}/api/v1/${path}`, init))).json();
    },
    async browse() {
      const signIn = {
        method: 'POST',
        body: JSON.stringify(ADMIN),
        headers: { 'content-type': 'application/json', origin: url },
      };
      const cookies = (await succeeded(fetch(`${url}/api/auth/sign-in/email`, signIn))).headers.getSetCookie();
      const headers = { cookie: cookies.map((cookie) => cookie.split(';')[0]).join('; '), origin: url };
      return (path, init) => succeeded(fetch(url + path, { ...init, headers }));
    },
    async analysed(pollMs = 25) {
      for (; ; await sleep(pollMs)) {
        const { spans, pendingAnalysis } = await server.api<{ spans: number; pendingAnalysis: number }>('status');
        if (pendingAnalysis === 0) return spans;
      }
    },
    async databaseBytes() {
      const port = Number(read('data/postmaster.pid').split('\n')[3]);
      const client = new pg.Client({
        host: '127.0.0.1',
        port,
        user: 'headwater',
        password: read('password'),
        database: 'postgres',
      });
      await client.connect();
      const sizes = client.query('SELECT sum(pg_total_relation_size(relid))::float8 AS bytes FROM pg_stat_user_tables');
      return (await sizes.finally(() => client.end())).rows[0].bytes;
    },
    peakMegabytes: () =>
      Math.round(Number(readFileSync(`/proc/${pid}/status`, 'utf8').match(/VmHWM:\s*(\d+)/)?.[1]) / 1024),
  };
  return server;
}

/** Runs the built server with its default settings, in a data folder that is deleted afterwards unless one is named. */
export async function withServer<Result>(
  work: (server: BenchServer) => Promise<Result>,
  kept?: string,
): Promise<Result> {
  const folder = kept ?? mkdtempSync(join(tmpdir(), 'headwater-bench-'));
  const [port, grpcPort] = [await getPort(), await getPort()];
  const child = spawn(process.execPath, ['bin/headwater.js', 'serve'], {
    stdio: ['ignore', 'pipe', 'inherit'],
    env: {
      NODE_ENV: 'production',
      PATH: process.env.PATH,
      PORT: `${port}`,
      HEADWATER_GRPC_PORT: `${grpcPort}`,
      HEADWATER_DATA: folder,
      HEADWATER_INGEST_KEY: INGEST_KEY,
      HEADWATER_API_KEY: API_KEY,
      HEADWATER_ADMIN_EMAIL: ADMIN.email,
      HEADWATER_ADMIN_PASSWORD: ADMIN.password,
    },
  });
  const exited = once(child, 'exit');
  try {
    await new Promise((resolve, reject) => {
      child.stdout.on('data', (chunk) => `${chunk}`.includes('is running') && resolve(undefined));
      child.once('exit', () => reject(new Error('The server did not start')));
    });
    return await work(describe(`http://127.0.0.1:${port}`, grpcPort, folder, child.pid));
  } finally {
    child.kill();
    await exited;
    if (!kept) rmSync(folder, { recursive: true });
  }
}
