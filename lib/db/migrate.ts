import { createHash, randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '@/lib/user-error';
import { type Sql, transaction } from './pool';

const PRISMA_MIGRATION_LOCK = 72707369;
const LEDGER = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, finished_at timestamptz, migration_name varchar(255) NOT NULL,
  logs text, rolled_back_at timestamptz, started_at timestamptz NOT NULL DEFAULT now(),
  applied_steps_count integer NOT NULL DEFAULT 0)`;
/** Runs to a semicolon that is in no comment, string or function body. */
const STATEMENT = /(?:--.*|'[^']*'|\$\$[\s\S]*?\$\$|[^;])+/g;

export function migrationNames(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => /^\d/.test(name))
    .sort();
}

export function readMigration(folder: string, name: string): string {
  return readFileSync(join(folder, name, 'migration.sql'), 'utf8');
}

/** Takes Prisma's lock until the transaction ends, and returns the migrations that have been applied. */
export async function lockMigrations(sql: Sql): Promise<string[]> {
  await sql.query('SELECT pg_advisory_xact_lock($1)', [PRISMA_MIGRATION_LOCK]);
  await sql.query(LEDGER);
  const { rows } = await sql.query<{ name: string }>('SELECT migration_name AS name FROM _prisma_migrations');
  return rows.map(({ name }) => name);
}

export async function applyMigrations(sql: Sql, folder: string, names: string[]): Promise<void> {
  for (const name of names) {
    const script = readMigration(folder, name);
    // One at a time, because Citus passes the whole text on to its workers, which refuse several statements.
    for (const statement of script.match(STATEMENT) ?? []) await sql.query(statement);
    await sql.query(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, now(), 1)`,
      [randomUUID(), createHash('sha256').update(script).digest('hex'), name],
    );
  }
}

/** Keeps Prisma's own lock and ledger, but needs none of its downloaded engines. All migrations apply, or none. */
export function migrate(folder: string): Promise<void> {
  const names = migrationNames(folder);
  return transaction(async (sql) => {
    const applied = await lockMigrations(sql);
    const unknown = applied.find((name) => !names.includes(name));
    if (unknown) {
      throw new UserError(
        `The database has the migration ${unknown}, so a newer Headwater or another program owns it.`,
      );
    }
    const missing = names.filter((name) => !applied.includes(name));
    await applyMigrations(sql, folder, missing);
  });
}
