import { changeAlerts } from '@/lib/alerts/change-alerts';
import { recountAlerts } from '@/lib/alerts/count-findings';
import { tryLock } from '@/lib/analysis/queue';
import { type Sql, transaction } from '@/lib/db/pool';
import { enqueueMinutes } from '@/lib/monitors/queue';
import { dropSetAside, keysOf } from './expire-sessions';
import { cutoffsOf } from './policy';
import { SESSION_TABLES } from './tables';

const SESSIONS_A_BATCH = 200;

/** Returns the alerts that had them, counted afresh. `condition` takes its values from $2. */
export async function deleteFindings(
  sql: Sql,
  projectId: number,
  condition: string,
  value: unknown,
): Promise<string[]> {
  const deleted = `DELETE FROM findings WHERE project_id = $1 AND ${condition} RETURNING alert_id AS key`;
  const alertIds = [...new Set(await keysOf(sql, deleted, [projectId, value]))];
  if (alertIds.length > 0) await recountAlerts(sql, projectId, alertIds);
  return alertIds;
}

async function deleteRecords(sql: Sql, projectId: number, keys: string[]): Promise<string[]> {
  await sql.query('DELETE FROM sessions WHERE project_id = $1 AND key = ANY($2)', [projectId, keys]);
  for (const table of SESSION_TABLES) {
    await sql.query(`DELETE FROM ${table} WHERE project_id = $1 AND session_key = ANY($2)`, [projectId, keys]);
  }
  return deleteFindings(sql, projectId, 'session_key = ANY($2)', keys);
}

/** Unlike ageing, this corrects the past: tallies are counted again, and whoever heard of an emptied alert is told. */
export async function eraseRecords(sql: Sql, projectId: number, keys: string[]): Promise<void> {
  const { rows: minutes } = await sql.query(
    'SELECT agent, tool, environment, minute FROM session_calls WHERE project_id = $1 AND session_key = ANY($2)',
    [projectId, keys],
  );
  await enqueueMinutes(sql, projectId, minutes, true);
  await dropSetAside(sql, projectId, keys);
  const ids = await deleteRecords(sql, projectId, keys);
  await changeAlerts(sql, { projectId, ids }, ({ alerts, apply }) => {
    for (const alert of alerts) if (alert.count === 0) apply(alert, { type: 'emptied' });
  });
}

/** One batch of the expired sessions whose records are due too. Returns whether there were any. */
export function deleteOldSessions(projectId: number): Promise<boolean> {
  return transaction(async (sql) => {
    const due = await keysOf(
      sql,
      `SELECT key FROM sessions WHERE project_id = $1 AND is_expired AND last_arrival_at < $2
       ORDER BY last_arrival_at LIMIT ${SESSIONS_A_BATCH}`,
      [projectId, (await cutoffsOf(sql, projectId)).records],
    );
    const keys = due.length > 0 ? [...(await tryLock(sql, projectId, due))] : [];
    if (keys.length > 0) await deleteRecords(sql, projectId, keys);
    return keys.length > 0;
  });
}
