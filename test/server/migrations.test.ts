import pg from 'pg';
import { expect, it, onTestFinished } from 'vitest';
import { startTemporaryPostgres } from '@/lib/db/embedded/temporary';
import { migrate, migrationNames, readMigration } from '@/lib/db/migrate';
import { pool } from '@/lib/db/pool';
import { diffSchemas, readSchema } from '@/scripts/schema-diff';

const CATALOG = `
  SELECT concat_ws(' ', table_name, column_name, udt_name, is_nullable, column_default) AS line
    FROM information_schema.columns WHERE table_schema = 'public'
  -- Prisma's schema has no words for storage options.
  UNION ALL SELECT regexp_replace(indexdef, ' WITH [(].*[)]', '') FROM pg_indexes WHERE schemaname = 'public'
  UNION ALL SELECT concat_ws(' ', conname, pg_get_constraintdef(oid)) FROM pg_constraint WHERE contype = 'f'
  UNION ALL SELECT concat_ws(' ', enumtypid::regtype, enumlabel) FROM pg_enum
  ORDER BY 1`;

it('migrates to exactly the schema, once, however many servers start together', async () => {
  const postgres = await startTemporaryPostgres();
  process.env.DATABASE_URL = postgres.url;
  const expected = new pg.Pool({ connectionString: postgres.url.replace(/postgres$/, 'expected') });
  onTestFinished(async () => {
    await Promise.all([pool().end(), expected.end()]);
    await postgres.stop();
  });
  await Promise.all([migrate('prisma/migrations'), migrate('prisma/migrations')]);
  await pool().query('CREATE DATABASE expected');
  await expected.query(await diffSchemas([], readSchema(), postgres.url));

  const catalogOf = async (database: pg.Pool) =>
    (await database.query(CATALOG)).rows.map(({ line }) => line).filter((line) => !line.includes('_prisma_migrations'));
  expect(await catalogOf(pool())).toEqual(await catalogOf(expected));

  await pool().query("INSERT INTO _prisma_migrations (id, checksum, migration_name) VALUES ('x', 'x', '9999_future')");
  await expect(migrate('prisma/migrations')).rejects.toThrow('newer Headwater');
});

it('adds each constraint in a statement of its own, or a sharded database could not be migrated', () => {
  const scripts = migrationNames('prisma/migrations').map((name) => readMigration('prisma/migrations', name));
  expect(
    scripts.join('\n').match(/^.*,\s*ADD CONSTRAINT.*|^.*ADD CONSTRAINT[^;]*,\s*(?:ADD|DROP|ALTER) .*/gm),
  ).toBeNull();
});
