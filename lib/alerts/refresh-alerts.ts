import { insertRows } from '@/lib/db/bulk';
import type { Sql } from '@/lib/db/pool';
import type { Facts } from '@/lib/rules/types';

export interface AlertOutline {
  rule: string;
  agent: string;
  tool: string;
  target: string;
  facts: Facts;
}

/** Counts are taken from the findings, never added up, so a repeat or a retry cannot count twice. */
export async function refreshAlerts(
  sql: Sql,
  projectId: number,
  current: Map<string, AlertOutline>,
  formerIds: string[],
): Promise<void> {
  const ids = [...new Set([...current.keys(), ...formerIds])].sort();
  if (ids.length === 0) return;
  const blank = { rule: '', agent: '', tool: '', target: '', severity: 'low', facts: {}, count: 0 };
  const now = new Date();
  const rows = ids.map((id) => ({
    project_id: projectId,
    id,
    ...blank,
    ...current.get(id),
    first_seen_at: now,
    last_seen_at: now,
  }));
  // This creates or locks each alert, in one order. The count that follows then sees other workers' findings too.
  await insertRows(
    sql,
    'alerts',
    rows,
    `ON CONFLICT (project_id, id)
     DO UPDATE SET count = 0, facts = CASE excluded.rule WHEN '' THEN alerts.facts ELSE excluded.facts END`,
  );

  const { rows: totals } = await sql.query(
    `SELECT alert_id AS id, count(*)::int, max(severity) AS severity, min(time) AS first_seen_at, max(time) AS last_seen_at
     FROM findings WHERE project_id = $1 AND alert_id = ANY($2) GROUP BY alert_id`,
    [projectId, ids],
  );
  await sql.query(
    `UPDATE alerts a SET count = t.count, severity = t.severity, first_seen_at = t.first_seen_at,
       last_seen_at = t.last_seen_at
     FROM json_populate_recordset(NULL::alerts, $2) t WHERE a.project_id = $1 AND a.id = t.id`,
    [projectId, JSON.stringify(totals)],
  );
}
