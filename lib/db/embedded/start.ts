import { setTimeout as sleep } from 'node:timers/promises';
import getPort from 'get-port';
import pg from 'pg';
import { log } from '@/lib/log';
import { UserError } from '@/lib/user-error';
import { type Cluster, openCluster } from './cluster';

const FOLDER_LOCK = 48_656_164;

export interface EmbeddedPostgres {
  url: string;
  stop(): Promise<void>;
}

/** A killed server leaves Postgres running, perhaps still recovering, so a running one is adopted. */
async function connect(cluster: Cluster, port: number): Promise<pg.Client> {
  for (let attempt = 1; ; attempt++) {
    const client = new pg.Client({ connectionString: cluster.url(port), connectionTimeoutMillis: 5000 });
    client.on('error', () => {});
    try {
      if (!(await cluster.runningPort())) await cluster.start(port);
      await client.connect();
      return client;
    } catch (error) {
      if (attempt >= (error instanceof UserError ? 5 : 60)) throw error;
      await sleep(500);
    }
  }
}

/** Starts or adopts the folder's Postgres, and starts it again if it dies. */
export async function startEmbeddedPostgres(dataFolder: string): Promise<EmbeddedPostgres> {
  const cluster = await openCluster(dataFolder);
  const port = (await cluster.runningPort()) ?? (await getPort({ host: '127.0.0.1' }));
  let isStopping = false;
  let holder: pg.Client;
  let restoring: Promise<void> | undefined;

  // A lock held by a connection, unlike a lock file, ends the moment its process is killed.
  async function lockFolder(): Promise<void> {
    holder = await connect(cluster, port);
    const { rows } = await holder.query('SELECT pg_try_advisory_lock($1) AS locked', [FOLDER_LOCK]);
    if (!rows[0].locked) {
      await holder.end();
      throw new UserError(
        `Another Headwater is using ${dataFolder}; stop it, or set HEADWATER_DATA to another folder.`,
      );
    }
    holder.once('end', () => {
      restoring = restore();
    });
  }

  async function restore(): Promise<void> {
    while (!isStopping) {
      await sleep(500);
      try {
        return await lockFolder();
      } catch (err) {
        log.error({ err }, 'The embedded database is down');
      }
    }
  }

  await lockFolder();
  return {
    url: cluster.url(port),
    async stop() {
      isStopping = true;
      await restoring;
      await holder.end();
      await cluster.stop();
    },
  };
}
