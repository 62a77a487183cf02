import { groupBy } from '@/lib/collections';
import type { Sql } from '@/lib/db/pool';
import { changeAlerts, type LockedAlert } from './change-alerts';
import { addToTally, type Change, TREND_BUCKET_MS, totalOf } from './tally';

/** Two probes of an index, however many findings there are. */
async function findTimes(sql: Sql, projectId: number, alert: LockedAlert): Promise<void> {
  const { rows } = await sql.query<{ first: Date | null; last: Date | null }>(
    'SELECT min(time) AS first, max(time) AS last FROM findings WHERE project_id = $1 AND alert_id = $2',
    [projectId, alert.id],
  );
  alert.firstSeenAt = rows[0]?.first ?? alert.firstSeenAt;
  alert.lastSeenAt = rows[0]?.last ?? alert.lastSeenAt;
}

/** The changes must be rows that this transaction wrote, so that a retry, which rolls both back, cannot count twice. */
export async function countChanges(
  sql: Sql,
  projectId: number,
  alert: LockedAlert,
  changes: Change[],
  now: Date,
): Promise<void> {
  const wasEmpty = alert.count === 0;
  alert.tally = addToTally(alert.tally, changes, now);
  const { count, severity = alert.severity } = totalOf(alert.tally);
  Object.assign(alert, { count, severity });
  const lostAnEnd = changes.some(
    ({ count, time }) => count < 0 && (time <= alert.firstSeenAt || time >= alert.lastSeenAt),
  );
  if (lostAnEnd) return findTimes(sql, projectId, alert);
  for (const [index, { time }] of changes.entries()) {
    const isFirst = wasEmpty && index === 0;
    if (isFirst || time < alert.firstSeenAt) alert.firstSeenAt = time;
    if (isFirst || time > alert.lastSeenAt) alert.lastSeenAt = time;
  }
}

/** Counts from the findings themselves. Whatever deletes findings outside analysis calls this in its transaction. */
export function recountAlerts(sql: Sql, projectId: number, ids: string[]): Promise<void> {
  return changeAlerts(sql, { projectId, ids, quiet: true }, async ({ alerts, now }) => {
    const { rows } = await sql.query<Change & { alert_id: string }>(
      `SELECT alert_id, severity, min(time) AS time, count(*)::int FROM findings
       WHERE project_id = $1 AND alert_id = ANY($2)
       GROUP BY alert_id, severity, floor(date_part('epoch', time) / ${TREND_BUCKET_MS / 1000})`,
      [projectId, ids],
    );
    const groups = groupBy(rows, (row) => row.alert_id);
    for (const alert of alerts) {
      alert.tally = {};
      await countChanges(sql, projectId, alert, groups.get(alert.id) ?? [], now);
      await findTimes(sql, projectId, alert);
    }
  });
}
