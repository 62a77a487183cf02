import type { Sql } from './pool';

/** Keys are column names. At most one value is a Buffer. */
export type Row = Record<string, unknown>;

export interface Statement {
  text: string;
  values: unknown[];
}

/** Postgres refuses NUL and lone surrogates, and one of them would fail the whole batch. */
function toStorableJson(value: unknown): string {
  return JSON.stringify(value).replace(/\\(?:\\|u(?:0000|d[89a-f]..))/g, (found) =>
    found === '\\\\' ? found : '\ufffd',
  );
}

/** One INSERT for many rows, at a tenth of the CPU of Prisma's createMany. Names must come from code, never from data. */
export function insertStatement(table: string, rows: Row[], onConflict: string): Statement {
  const columns = Object.keys(rows[0] ?? {});
  const binary = columns.find((column) => Buffer.isBuffer(rows[0]?.[column]));
  const values: unknown[] = [toStorableJson(binary ? rows.map((row) => ({ ...row, [binary]: undefined })) : rows)];
  if (binary) {
    // One binary parameter, cut up by Postgres. An array of them would travel as hex.
    const buffers = rows.map((row) => row[binary] as Buffer);
    const starts = [1];
    for (const buffer of buffers) starts.push((starts.at(-1) ?? 0) + buffer.length);
    values.push(Buffer.concat(buffers), `{${starts}}`);
  }
  const slice = 'substr($2::bytea, ($3::int[])[ordinality], ($3::int[])[ordinality + 1] - ($3::int[])[ordinality])';
  return {
    text: `INSERT INTO ${table} (${columns.map((column) => `"${column}"`)})
      SELECT ${columns.map((column) => (column === binary ? slice : `"${column}"`))}
      FROM json_populate_recordset(NULL::${table}, $1) WITH ORDINALITY ${onConflict}`,
    values,
  };
}

export async function insertRows(sql: Sql, table: string, rows: Row[], onConflict = ''): Promise<void> {
  if (rows.length > 0) await sql.query(insertStatement(table, rows, onConflict));
}

/** Inserts, or overwrites every other column of the row that has the same key, if one of them differs. */
export function upsertRows(sql: Sql, table: string, key: string[], rows: Row[]): Promise<void> {
  const others = Object.keys(rows[0] ?? {}).filter((column) => !key.includes(column));
  const updates = others.map((column) => `"${column}" = excluded."${column}"`);
  const differs = others.map((column) => `${table}."${column}" IS DISTINCT FROM excluded."${column}"`).join(' OR ');
  return insertRows(sql, table, rows, `ON CONFLICT (${key}) DO UPDATE SET ${updates} WHERE ${differs}`);
}

/** Deletes these sessions' rows, but for those that agree with one of `kept` in the session and in `columns`. */
export async function deleteOthers(
  sql: Sql,
  table: string,
  projectId: number,
  sessionKeys: string[],
  columns: string[],
  kept: Row[],
): Promise<void> {
  const key = ['session_key', ...columns];
  await sql.query(
    `DELETE FROM ${table} WHERE project_id = $1 AND session_key = ANY($2)
     AND ${key.map((column) => `"${column}"::text`).join(" || ' ' || ")} <> ALL($3)`,
    [projectId, sessionKeys, kept.map((row) => key.map((column) => row[column]).join(' '))],
  );
}
