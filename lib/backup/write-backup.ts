import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import pg from 'pg';
import { migrationNames, readMigration } from '@/lib/db/migrate';
import { type Sql, transaction } from '@/lib/db/pool';
import { UserError } from '@/lib/user-error';
import { version } from '@/package.json';
import type { Header, Marker } from './format';

interface Table {
  name: string;
  columns: string[];
  /** The tables that its foreign keys point at. */
  needs: string[];
}

const ROWS_A_FETCH = 200;

/** Ours, since the database may be shared, with each after those that it points at. */
async function listTables(sql: Sql, scripts: string): Promise<Table[]> {
  const { rows } = await sql.query<Table>(
    `SELECT relname AS name,
       array(SELECT attname::text FROM pg_attribute
             WHERE attrelid = t.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attnum) AS columns,
       array(SELECT relname::text FROM pg_constraint JOIN pg_class target ON target.oid = confrelid
             WHERE conrelid = t.oid AND confrelid <> t.oid) AS needs
     FROM pg_class t WHERE relkind = 'r' AND pg_table_is_visible(oid) ORDER BY relname`,
  );
  const tables = rows.filter(({ name }) => scripts.includes(`"${name}"`));
  const ordered = new Set<Table>();
  const add = (table: Table): void => {
    for (const other of tables) if (table.needs.includes(other.name)) add(other);
    ordered.add(table);
  };
  tables.forEach(add);
  return [...ordered];
}

async function readHeader(sql: Sql, folder: string): Promise<Header> {
  const { rows: ledger } = await sql.query("SELECT to_regclass('_prisma_migrations') AS found");
  if (!ledger[0].found) throw new UserError('This database holds no Headwater data.');
  const { rows: migrations } = await sql.query(
    'SELECT migration_name AS name, checksum FROM _prisma_migrations ORDER BY migration_name COLLATE "C"',
  );
  if (migrations.some(({ name }) => !migrationNames(folder).includes(name))) {
    throw new UserError('A newer Headwater owns this database. Take the backup with that one.');
  }
  const { rows: sequences } = await sql.query(
    `SELECT sequencename AS name, last_value::text AS value FROM pg_sequences
     WHERE schemaname = current_schema() AND last_value IS NOT NULL ORDER BY 1`,
  );
  return { headwaterBackup: 1, version, takenAt: new Date().toISOString(), migrations, sequences };
}

/** Writes every row as of one instant, while servers go on working. The file appears whole or not at all. */
export function writeBackup(file: string, migrationFolder: string): Promise<number> {
  return transaction(async (sql) => {
    await sql.query("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY; SET LOCAL bytea_output = 'hex'");
    const header = await readHeader(sql, migrationFolder);
    const scripts = header.migrations.map(({ name }) => readMigration(migrationFolder, name));
    const tables = await listTables(sql, scripts.join('\n'));
    const line = (value: Header | Marker): string => `${JSON.stringify(value)}\n`;
    let count = 0;

    async function* lines(): AsyncGenerator<string> {
      yield line(header);
      for (const { name, columns } of tables) {
        yield line(['table', name, columns]);
        await sql.query(
          `DECLARE rows NO SCROLL CURSOR FOR SELECT to_json(t)::text AS row FROM ${pg.escapeIdentifier(name)} t`,
        );
        for (let fetched = ROWS_A_FETCH; fetched === ROWS_A_FETCH; count += fetched) {
          const { rows } = await sql.query<{ row: string }>(`FETCH ${ROWS_A_FETCH} FROM rows`);
          for (const { row } of rows) yield `${row}\n`;
          fetched = rows.length;
        }
        await sql.query('CLOSE rows');
      }
      yield line(['end', count]);
    }

    const partial = `${file}.${process.pid}.partial`;
    try {
      const output = createWriteStream(partial, { mode: 0o600, flush: true });
      await pipeline(lines, createGzip({ level: 1, chunkSize: 2 ** 18 }), output);
      await rename(partial, file);
    } catch (error) {
      await rm(partial, { force: true }).catch(() => {});
      const { path, syscall, code } = error as NodeJS.ErrnoException;
      throw path || code === 'ENOSPC' ? new UserError(`${file} cannot be written (${syscall}: ${code}).`) : error;
    }
    return count;
  });
}
