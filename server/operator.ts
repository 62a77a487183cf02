import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Access, ROLE_PERMISSIONS } from '@/lib/access/access';
import { db } from '@/lib/db/client';
import { openCluster } from '@/lib/db/embedded/cluster';
import { pool } from '@/lib/db/pool';
import { UserError } from '@/lib/user-error';
import { loadSecretKey } from './secret-key';
import { readSettings } from './settings';

export const OPERATOR: Access['actor'] = { kind: 'key', id: 'operator', name: 'command line' };

/** Of a folder's embedded database, if that runs. */
export async function runningUrl(folder: string): Promise<string | undefined> {
  const cluster = existsSync(join(folder, 'postgres/data')) ? await openCluster(folder) : undefined;
  const port = await cluster?.runningPort();
  return port ? cluster?.url(port) : undefined;
}

async function runningDatabase(folder: string): Promise<string> {
  const url = await runningUrl(folder);
  if (url) return url;
  throw new UserError(
    `No Headwater is running on ${folder}. Start it, or name it by HEADWATER_DATA, DATABASE_URL or HEADWATER_API_KEY.`,
  );
}

/** For a command that is run with a server's own settings: works in its database, as an admin of a project, by default the first. */
export async function asOperator<Result>(work: (access: Access) => Promise<Result>, slug?: string): Promise<Result> {
  const settings = readSettings();
  process.env.DATABASE_URL = settings.DATABASE_URL ?? (await runningDatabase(settings.HEADWATER_DATA));
  try {
    const { rows } = await pool()
      .query('SELECT id, slug, name FROM projects WHERE slug = coalesce($1, slug) ORDER BY id LIMIT 1', [slug])
      .catch((error: NodeJS.ErrnoException) => {
        throw new UserError(`The database cannot be read (${error.message || error.code}); start the server first.`);
      });
    if (!rows[0] && slug !== undefined)
      throw new UserError(`There is no project "${slug}". Give its name as in its URL.`);
    if (!rows[0]) throw new UserError('The database has no project yet; start the server first.');
    await loadSecretKey(settings);
    return await work({ project: rows[0], actor: OPERATOR, permissions: ROLE_PERMISSIONS.admin });
  } finally {
    await Promise.all([pool().end(), db().$disconnect()]);
  }
}
