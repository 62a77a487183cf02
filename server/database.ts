import { mkdirSync } from 'node:fs';
import { db } from '@/lib/db/client';
import { type EmbeddedPostgres, startEmbeddedPostgres } from '@/lib/db/embedded/start';
import { migrate } from '@/lib/db/migrate';
import { pool } from '@/lib/db/pool';
import { UserError } from '@/lib/user-error';
import type { OnStop } from './lifetime';
import { MIGRATION_FOLDER } from './paths';
import type { Settings } from './settings';

const OLDEST_SERVER = 150000;

function reasonOf(error: unknown): string {
  const { message, code } = error as NodeJS.ErrnoException;
  return message || `${code}`;
}

async function startEmbedded(folder: string): Promise<EmbeddedPostgres> {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return await startEmbeddedPostgres(folder);
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(
      `The data folder ${folder} cannot be used (${reasonOf(error)}); set HEADWATER_DATA to another.`,
    );
  }
}

async function checkServer(): Promise<void> {
  const { rows } = await pool()
    .query(
      "SELECT current_setting('server_version_num')::int AS version, current_setting('server_encoding') AS encoding",
    )
    .catch((error: unknown) => {
      throw new UserError(`The database in DATABASE_URL cannot be reached: ${reasonOf(error)}.`);
    });
  if (rows[0].version < OLDEST_SERVER) throw new UserError('The database in DATABASE_URL is older than PostgreSQL 15.');
  if (rows[0].encoding !== 'UTF8') throw new UserError('The database in DATABASE_URL must have the encoding UTF8.');
}

/** Sets DATABASE_URL, where analysis threads and Next's bundle find it. */
export async function connectDatabase(settings: Settings, onStop: OnStop): Promise<void> {
  if (!settings.DATABASE_URL) {
    const embedded = await startEmbedded(settings.HEADWATER_DATA);
    onStop(embedded.stop);
    process.env.DATABASE_URL = embedded.url;
  }
  onStop(() => Promise.all([pool().end(), db().$disconnect()]));
  await checkServer();
}

export async function openDatabase(settings: Settings, onStop: OnStop): Promise<void> {
  await connectDatabase(settings, onStop);
  await migrate(MIGRATION_FOLDER).catch((error: unknown) => {
    throw error instanceof UserError ? error : new UserError(`The database could not be migrated: ${reasonOf(error)}.`);
  });
}
