import { createHash, randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '@/lib/user-error';
import { transaction } from './pool';

const PRISMA_MIGRATION_LOCK = 72707369;
const LEDGER = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, finished_at timestamptz, migration_name varchar(255) NOT NULL,
  logs text, rolled_back_at timestamptz, started_at timestamptz NOT NULL DEFAULT now(),
  applied_steps_count integer NOT NULL DEFAULT 0)`;

/** Keeps Prisma's own lock and ledger, but needs none of its downloaded engines. All migrations apply, or none. */
export function migrate(folder: string): Promise<void> {
  const names = readdirSync(folder)
    .filter((name) => /^\d/.test(name))
    .sort();
  return transaction(async (sql) => {
    await sql.query('SELECT pg_advisory_xact_lock($1)', [PRISMA_MIGRATION_LOCK]);
    await sql.query(LEDGER);
    const { rows } = await sql.query<{ name: string }>('SELECT migration_name AS name FROM _prisma_migrations');
    const applied = rows.map(({ name }) => name);
    const unknown = applied.find((name) => !names.includes(name));
    if (unknown) {
      throw new UserError(
        `The database has the migration ${unknown}, so a newer Headwater or another program owns it.`,
      );
    }
    for (const name of names.filter((candidate) => !applied.includes(candidate))) {
      const script = readFileSync(join(folder, name, 'migration.sql'), 'utf8');
      await sql.query(script);
      await sql.query(
        `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
         VALUES ($1, $2, $3, now(), 1)`,
        [randomUUID(), createHash('sha256').update(script).digest('hex'), name],
      );
    }
  });
}
