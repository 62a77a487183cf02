import { tryLock } from '@/lib/analysis/queue';
import { groupBy } from '@/lib/collections';
import { pool, transaction } from '@/lib/db/pool';
import { vaultOf } from '@/lib/keys/vault';
import { changeAlerts } from './change-alerts';
import { STORED_COLUMNS, type StoredFinding } from './finding-row';
import { settle } from './update-alerts';

/** Each session takes an entry in Postgres's table of locks. */
const MOST_A_ROUND = 400;

interface DueFinding {
  project_id: number;
  session_key: string;
  trace_id: string;
}

/** A trace is not quiet while more of it waits for analysis, which may yet withdraw the finding. */
async function settleQuietTraces(projectId: number, due: DueFinding[], now: Date): Promise<void> {
  const vault = await vaultOf(projectId);
  await transaction(async (sql) => {
    const keys = [
      ...(await tryLock(
        sql,
        projectId,
        due.map((row) => row.session_key),
      )),
    ];
    const traceIds = due.map((row) => row.trace_id);
    const { rows: queued } = await sql.query<{ id: string }>(
      `SELECT coalesce(trace_id, session_key) AS id FROM analysis_jobs
       WHERE project_id = $1 AND NOT quiet AND set_aside_at IS NULL AND (trace_id = ANY($2) OR session_key = ANY($3))`,
      [projectId, traceIds, keys],
    );
    const busy = new Set(queued.map(({ id }) => id));
    const { rows } = await sql.query<StoredFinding>(
      `UPDATE findings SET settle_at = NULL
       WHERE project_id = $1 AND session_key = ANY($2) AND trace_id = ANY($3) AND settle_at <= $4
       RETURNING ${STORED_COLUMNS}`,
      [projectId, keys.filter((key) => !busy.has(key)), traceIds.filter((id) => !busy.has(id)), now],
    );
    await changeAlerts(sql, { projectId, ids: rows.map((row) => row.alert_id) }, (changes) =>
      settle({ sql, vault, quiet: false }, changes, rows, rows),
    );
  });
}

/** What happens because time has passed: traces go quiet, snoozes end. Any number of servers may run it at once. */
export async function runAlertTimers(): Promise<void> {
  const now = new Date();
  const findings = await pool().query<DueFinding>(
    `SELECT project_id, session_key, trace_id FROM findings WHERE settle_at <= $1 ORDER BY settle_at LIMIT ${MOST_A_ROUND}`,
    [now],
  );
  for (const [projectId, due] of groupBy(findings.rows, (row) => row.project_id)) {
    await settleQuietTraces(projectId, due, now);
  }
  const alerts = await pool().query<{ project_id: number; id: string }>(
    `SELECT project_id, id FROM alerts WHERE due_at <= $1 LIMIT ${MOST_A_ROUND}`,
    [now],
  );
  for (const [projectId, due] of groupBy(alerts.rows, (row) => row.project_id)) {
    await transaction((sql) =>
      changeAlerts(sql, { projectId, ids: due.map(({ id }) => id) }, (changes) => {
        for (const alert of changes.alerts) changes.apply(alert, { type: 'tick' });
      }),
    );
  }
}

export async function pruneAlertLogs(): Promise<void> {
  const monthAgo = [new Date(Date.now() - 30 * 24 * 3600_000)];
  await pool().query('DELETE FROM settled_findings WHERE settled_at < $1', monthAgo);
  await pool().query(`DELETE FROM deliveries WHERE created_at < $1 AND status <> 'pending'`, monthAgo);
}
