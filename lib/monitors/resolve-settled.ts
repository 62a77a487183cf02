import { resolveAlerts } from '@/lib/alerts/resolve-alerts';
import { type Stream, valuesOf } from '@/lib/calls/stream';
import type { Sql } from '@/lib/db/pool';
import type { Watcher } from './watchers';

export interface ActiveAlert {
  rule: string;
  target: string;
  lastSeenAt: Date;
}

/** An alert spans environments, and belongs to that of its latest finding. */
export async function activeAlerts(sql: Sql, stream: Stream, rules: string[]): Promise<ActiveAlert[]> {
  const { rows } = await sql.query<ActiveAlert>(
    `SELECT rule, target, last_seen_at AS "lastSeenAt" FROM alerts
     WHERE project_id = $1 AND agent = $2 AND tool = $3 AND coalesce(facts->>'environment', '') = $4
       AND rule = ANY($5) AND status IN ('open', 'acknowledged', 'snoozed') AND count > 0 ORDER BY id`,
    valuesOf(stream, rules),
  );
  return rows;
}

/** Resolves the alerts whose signal has returned by the end of the latest history. A monitor that is off cannot say. */
export async function resolveSettled<History>(
  sql: Sql,
  { projectId, agent, tool }: Stream,
  alerts: ActiveAlert[],
  watchers: Watcher<History>[],
  latest: History,
): Promise<void> {
  for (const watcher of watchers) {
    const own = alerts.filter(({ rule }) => rule === watcher.id);
    const unsettled = new Set(own.length > 0 ? watcher.read(latest).unsettled : []);
    for (const alert of own) {
      if (!unsettled.has(alert.target))
        await resolveAlerts(sql, projectId, { rule: alert.rule, agent, tool, target: alert.target });
    }
  }
}
