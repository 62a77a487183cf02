import { type Access, demand } from '@/lib/access/access';
import { pool } from '@/lib/db/pool';
import { PERIODS } from '@/lib/views/period';
import { bitOf, type Signal } from './signals';

/** Sessions that are alike in what they show. */
export interface ActivityGroup {
  signals: number;
  sessions: number;
  unchecked: string[];
  uncleaned: string[];
}

/** An agent's sessions in the seven days up to its last span. */
export interface Activity {
  from: Date;
  lastSpanAt: Date;
  groups: ActivityGroup[];
}

export async function activityOf(access: Access, agent: string): Promise<Activity | undefined> {
  const values = [demand(access, 'read-names'), agent];
  const latest = await pool().query<{ time: Date | null }>(
    'SELECT max(ended_at) AS time FROM agent_sessions WHERE project_id = $1 AND agent = $2',
    values,
  );
  const lastSpanAt = latest.rows[0]?.time;
  if (!lastSpanAt) return undefined;
  const from = new Date(lastSpanAt.getTime() - PERIODS['7d'].length);
  const { rows } = await pool().query<ActivityGroup>(
    `SELECT signals, unchecked_tools AS unchecked, uncleaned_tools AS uncleaned, count(*)::int AS sessions
     FROM agent_sessions WHERE project_id = $1 AND agent = $2 AND ended_at >= $3 GROUP BY 1, 2, 3`,
    [...values, from],
  );
  return { from, lastSpanAt, groups: rows };
}

/** Every agent that has a session. */
export async function seenAgents(access: Access): Promise<string[]> {
  const { rows } = await pool().query<{ agent: string }>(
    'SELECT DISTINCT agent FROM agent_sessions WHERE project_id = $1',
    [demand(access, 'read-names')],
  );
  return rows.map(({ agent }) => agent);
}

/** How many sessions show all these signals. */
export function sessionsWith(groups: ActivityGroup[], ...signals: Signal[]): number {
  const bits = signals.reduce((all, signal) => all | bitOf(signal), 0);
  return groups.reduce((sum, group) => sum + ((group.signals & bits) === bits ? group.sessions : 0), 0);
}
