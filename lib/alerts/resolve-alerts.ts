import type { Sql } from '@/lib/db/pool';
import { changeAlerts } from './change-alerts';

/** Resolves, on nobody's word, the alerts whose cause has gone. `sql` must be in a transaction. Returns how many. */
export async function resolveAlerts(
  sql: Sql,
  projectId: number,
  { rule, agent, tool, target }: { rule: string; agent: string; tool?: string; target?: string },
): Promise<number> {
  const { rows } = await sql.query<{ id: string }>(
    `SELECT id FROM alerts WHERE project_id = $1 AND status IN ('open', 'acknowledged', 'snoozed') AND count > 0
       AND rule = $2 AND agent = $3 AND tool = coalesce($4, tool) AND target = coalesce($5, target)`,
    [projectId, rule, agent, tool, target],
  );
  return changeAlerts(
    sql,
    { projectId, ids: rows.map(({ id }) => id) },
    ({ alerts, apply }) =>
      alerts.filter((alert) => alert.status !== 'false_positive' && apply(alert, { type: 'resolve' })).length,
  );
}
