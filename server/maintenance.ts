import { existsSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { UserError } from '@/lib/user-error';
import { connectDatabase } from './database';
import { runningUrl } from './operator';
import type { Settings } from './settings';

/**
 * For a command that works on a server's database as it is, whether or not the server runs. An embedded database that
 * is stopped runs for as long as the work takes.
 */
export async function withDatabase<Result>(
  settings: Settings,
  { create = false }: { create?: boolean },
  work: () => Promise<Result>,
): Promise<Result> {
  const folder = settings.HEADWATER_DATA;
  if (!settings.DATABASE_URL && !create && !existsSync(join(folder, 'postgres/data'))) {
    throw new UserError(`There is no database in ${folder}. Set HEADWATER_DATA or DATABASE_URL as for the server.`);
  }
  const url = settings.DATABASE_URL ?? (await runningUrl(folder));
  if (url) process.env.DATABASE_URL = url;
  const stops: (() => Promise<unknown>)[] = [];
  try {
    await connectDatabase({ ...settings, DATABASE_URL: url }, (stop) => stops.unshift(stop));
    return await work();
  } catch (error) {
    throw error instanceof pg.DatabaseError ? new UserError(`The database answered: ${error.message}.`) : error;
  } finally {
    for (const stop of stops) await stop();
  }
}
