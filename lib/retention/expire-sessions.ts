import { pool, type Sql } from '@/lib/db/pool';
import { betweenBatches, closeSessions, loadClosures } from './closed-sessions';
import { cutoffsOf } from './policy';

const SESSIONS_A_BATCH = 2000;

export async function keysOf(sql: Sql, text: string, values: unknown[]): Promise<string[]> {
  return (await sql.query<{ key: string }>(text, values)).rows.map(({ key }) => key);
}

export function heldKeys(sql: Sql, projectId: number): Promise<string[]> {
  return keysOf(sql, 'SELECT DISTINCT session_key AS key FROM incident_sessions WHERE project_id = $1', [projectId]);
}

/** A session that is set aside, or waits for a worker, has newer extracts than its row says, or no row at all. */
async function dueKeys(sql: Sql, projectId: number): Promise<string[]> {
  const { content } = await cutoffsOf(sql, projectId);
  const values = [projectId, content, await heldKeys(sql, projectId)];
  const listed = await keysOf(
    sql,
    `SELECT key FROM sessions WHERE project_id = $1 AND NOT is_expired AND last_arrival_at < $2 AND key <> ALL($3)
     ORDER BY last_arrival_at LIMIT ${SESSIONS_A_BATCH}`,
    values,
  );
  const setAside = await keysOf(
    sql,
    `SELECT session_key AS key FROM analysis_jobs WHERE project_id = $1 AND set_aside_at IS NOT NULL
     AND created_at < $2 AND session_key IS NOT NULL AND session_key <> ALL($3)`,
    values,
  );
  const keys = [...new Set(listed.concat(setAside))];
  if (keys.length === 0) return [];
  const active = new Set(
    await keysOf(
      sql,
      'SELECT DISTINCT session_key AS key FROM extracts WHERE project_id = $1 AND arrived_at >= $2 AND session_key = ANY($3)',
      [projectId, content, keys],
    ),
  );
  const { fateOf } = await loadClosures(sql, projectId, keys);
  return keys.filter((key) => !active.has(key) && !fateOf(key));
}

/** Jobs that wait would find nothing to do, but these would be reported for ever. */
export async function dropSetAside(sql: Sql, projectId: number, keys: string[]): Promise<void> {
  await sql.query(
    'DELETE FROM analysis_jobs WHERE project_id = $1 AND set_aside_at IS NOT NULL AND session_key = ANY($2)',
    [projectId, keys],
  );
}

/** Closes one batch of sessions, each whole and at once. Their content is deleted afterwards. Returns whether any was due. */
export async function expireSessions(projectId: number): Promise<boolean> {
  if ((await dueKeys(pool(), projectId)).length === 0) return false;
  return betweenBatches(projectId, async (sql) => {
    const keys = await dueKeys(sql, projectId);
    await closeSessions(sql, projectId, keys);
    await sql.query('UPDATE sessions SET is_expired = true WHERE project_id = $1 AND key = ANY($2)', [projectId, keys]);
    await dropSetAside(sql, projectId, keys);
    return keys.length > 0;
  });
}
