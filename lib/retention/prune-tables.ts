import { pool, type Sql, transaction } from '@/lib/db/pool';
import { betweenBatches, CLOSED_COLUMNS, type Closed, familyOf, loadClosures, nthKey } from './closed-sessions';
import { deleteFindings } from './delete-records';
import { heldKeys, keysOf } from './expire-sessions';
import { cutoffsOf } from './policy';
import type { AgedTable } from './tables';

// Each function deletes one batch, and returns whether more may be due.

const ROWS_A_BATCH = 2000;

/** Sums over calls must last as long as the sessions that they were counted from, however old their spans. */
async function spanTimeCutoff(sql: Sql, projectId: number, records: Date): Promise<Date> {
  const { rows } = await sql.query<{ cutoff: Date }>(
    `SELECT least($2::timestamptz, started_at - interval '1 hour') AS cutoff FROM sessions
     WHERE project_id = $1 AND last_arrival_at >= $2 AND ended_at < $2 ORDER BY ended_at LIMIT 1`,
    [projectId, records],
  );
  return rows[0]?.cutoff ?? records;
}

export function pruneTable(projectId: number, { table, key, time, bySpanTime, only }: AgedTable): Promise<boolean> {
  return transaction(async (sql) => {
    const { records } = await cutoffsOf(sql, projectId);
    const isDue = `project_id = $1 AND ${time} < $2 AND ${only ?? 'true'}`;
    // The access log's trigger lets nothing else delete.
    await sql.query("SET LOCAL headwater.expiring = 'on'");
    const { rowCount } = await sql.query(
      `DELETE FROM ${table} WHERE ${isDue} AND (${key}) IN (
         SELECT ${key} FROM ${table} WHERE ${isDue} LIMIT ${ROWS_A_BATCH} FOR UPDATE SKIP LOCKED)`,
      [projectId, bySpanTime ? await spanTimeCutoff(sql, projectId, records) : records],
    );
    return rowCount === ROWS_A_BATCH;
  });
}

/** Findings that point at no session, such as an agent's silence. */
export function pruneSessionlessFindings(projectId: number): Promise<boolean> {
  return transaction(async (sql) => {
    const ids = await keysOf(
      sql,
      `SELECT id AS key FROM findings WHERE project_id = $1 AND session_key = '' AND created_at < $2 LIMIT ${ROWS_A_BATCH}`,
      [projectId, (await cutoffsOf(sql, projectId)).records],
    );
    await deleteFindings(sql, projectId, "session_key = '' AND id = ANY($2)", ids);
    return ids.length === ROWS_A_BATCH;
  });
}

/** Forgets that an id has expired once no session has it any more. An erasure is never forgotten. */
export async function pruneClosures(projectId: number): Promise<boolean> {
  const findDue = async (sql: Sql): Promise<Closed[]> => {
    const { rows } = await sql.query<Closed>(
      `SELECT ${CLOSED_COLUMNS} FROM closed_sessions
       WHERE project_id = $1 AND is_purged AND erasure_id IS NULL AND closed_at < $2 LIMIT ${ROWS_A_BATCH}`,
      [projectId, (await cutoffsOf(sql, projectId)).records],
    );
    return rows;
  };
  if ((await findDue(pool())).length === 0) return false;
  return betweenBatches(projectId, async (sql) => {
    const due = await findDue(sql);
    const liveKeys = await keysOf(
      sql,
      'SELECT DISTINCT session_key AS key FROM extracts WHERE project_id = $1 AND session_key = ANY($2)',
      [projectId, due.map((closed) => nthKey(closed, closed.expired))],
    );
    const live = liveKeys.map(familyOf);
    const values = [projectId, due.map(({ family }) => family), live];
    await sql.query(
      'DELETE FROM closed_sessions WHERE project_id = $1 AND family = ANY($2) AND family <> ALL($3)',
      values,
    );
    await sql.query('UPDATE closed_sessions SET closed_at = $3 WHERE project_id = $1 AND family = ANY($2)', [
      projectId,
      live,
      new Date(),
    ]);
    return due.length === ROWS_A_BATCH;
  });
}

/** Deletes what incidents copied of erased sessions. */
export async function releaseErased(sql: Sql, projectId: number): Promise<void> {
  const held = await heldKeys(sql, projectId);
  const { fateOf } = await loadClosures(sql, projectId, held);
  const erased = held.filter((key) => fateOf(key) === 'erased');
  if (erased.length === 0) return;
  await sql.query('DELETE FROM incident_sessions WHERE project_id = $1 AND session_key = ANY($2)', [projectId, erased]);
}
