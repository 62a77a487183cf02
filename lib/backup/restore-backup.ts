import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import pg from 'pg';
import { applyMigrations, lockMigrations, migrationNames } from '@/lib/db/migrate';
import type { Sql } from '@/lib/db/pool';
import { readLines } from '@/lib/files/lines';
import { UserError } from '@/lib/user-error';
import { type Header, headerSchema, markerSchema } from './format';

const CHARACTERS_A_BATCH = 2 ** 22;

const damaged = (file: string): UserError =>
  new UserError(`${file} is not a Headwater backup, or it is damaged or cut short.`);

async function* linesOf(file: string): AsyncGenerator<string> {
  try {
    // The reader of the last stream hears of any error.
    yield* readLines(
      pipeline(createReadStream(file), createGunzip({ chunkSize: 2 ** 18 }), () => {}),
      file,
    );
  } catch (error) {
    const { syscall, code } = error as NodeJS.ErrnoException;
    throw syscall ? new UserError(`${file} cannot be read (${code}).`) : damaged(file);
  }
}

function parse<Value>(file: string, schema: { parse(value: unknown): Value }, line: string): Value {
  try {
    return schema.parse(JSON.parse(line));
  } catch {
    throw damaged(file);
  }
}

export async function readBackupHeader(file: string): Promise<Header> {
  for await (const line of linesOf(file)) return parse(file, headerSchema, line);
  throw damaged(file);
}

async function loadRows(sql: Sql, file: string): Promise<number> {
  let insert = '';
  let waiting: string[] = [];
  let characters = 0;
  let count = 0;
  let expected: number | undefined;
  async function flush(): Promise<void> {
    if (waiting.length > 0) await sql.query(insert, [`[${waiting}]`]);
    count += waiting.length;
    [waiting, characters] = [[], 0];
  }

  for await (const line of linesOf(file)) {
    if (line.startsWith('[')) {
      await flush();
      const marker = parse(file, markerSchema, line);
      if (marker[0] === 'end') expected = marker[1];
      else {
        const [table, columns] = [pg.escapeIdentifier(marker[1]), marker[2].map(pg.escapeIdentifier)];
        insert = `INSERT INTO ${table} (${columns}) SELECT ${columns} FROM json_populate_recordset(NULL::${table}, $1)`;
      }
    } else if (line && insert) {
      waiting.push(line);
      characters += line.length;
      if (characters >= CHARACTERS_A_BATCH) await flush();
    }
  }
  if (count !== expected) throw damaged(file);
  return count;
}

/** Makes the schema that the backup was taken from, loads it, and migrates it to this release. Returns the rows loaded. */
export async function restoreBackup(sql: Sql, file: string, migrationFolder: string): Promise<number> {
  const { migrations, sequences, version } = await readBackupHeader(file);
  const [known, applied] = [migrationNames(migrationFolder), migrations.map(({ name }) => name)];
  if (!applied.every((name) => known.includes(name))) {
    throw new UserError(`${file} is from Headwater ${version}, which is newer than this one.`);
  }
  if ((await lockMigrations(sql)).length > 0) {
    throw new UserError('This database is not empty. Restore into a new HEADWATER_DATA folder or a new database.');
  }
  await applyMigrations(sql, migrationFolder, applied);
  const count = await loadRows(sql, file);
  for (const { name, value } of sequences) {
    await sql.query('SELECT setval(to_regclass($1), $2)', [pg.escapeIdentifier(name), value]);
  }
  const later = known.filter((name) => !applied.includes(name));
  await applyMigrations(sql, migrationFolder, later);
  return count;
}
