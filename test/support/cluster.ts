import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { promisify } from 'node:util';
import pg from 'pg';

/** The URLs of a Citus coordinator and its workers, with commas between them. When set, test servers run there. */
export const CLUSTER = process.env.HEADWATER_TEST_CITUS?.split(',').map((url) => new URL(url));

export async function query(url: URL | string, text: string, values?: unknown[]) {
  const client = new pg.Client(`${url}`);
  await client.connect();
  return (await client.query(text, values).finally(() => client.end())).rows;
}

/** An empty database on every node, not yet sharded. */
export async function createClusterDatabase(cluster: URL[]) {
  const name = `headwater_test_${randomBytes(6).toString('hex')}`;
  const [coordinator, ...workers] = cluster.map((node) => new URL(`/${name}`, node));
  for (const node of cluster) await query(node, `CREATE DATABASE ${name}`);
  for (const worker of workers) await query(worker, 'CREATE EXTENSION citus');
  const nodes = ['--coordinator', coordinator.host, ...workers.flatMap(({ host }) => ['--worker', host])];
  return {
    url: coordinator.href,
    workers,
    distribute: (bin: string) =>
      promisify(execFile)(process.execPath, [bin, 'distribute', '--shards', '4', ...nodes], {
        env: { ...process.env, DATABASE_URL: coordinator.href },
      }),
    async drop() {
      for (const node of cluster) await query(node, `DROP DATABASE ${name} WITH (FORCE)`);
    },
  };
}
