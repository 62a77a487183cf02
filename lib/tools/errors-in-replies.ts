import { type Access, demand } from '@/lib/access/access';
import { pool } from '@/lib/db/pool';
import { describeFinding } from '@/lib/rules/describe';
import type { Facts } from '@/lib/rules/types';
import type { Period } from '@/lib/views/period';
import type { ToolRef } from './types';

const RULES = ['tool-error-in-reply', 'leak-under-challenge'];
/** The page must stay quick for a tool that leaks in every session. */
const MOST_READ = 5000;

export interface LeakedError {
  sentence: string;
  count: number;
  lastSeenAt: Date;
  /** The latest finding, whose evidence shows the error itself. */
  alertId: string;
  findingId: string;
}

/** By the kind of detail that reached the user. `isPartial` when only the latest findings were counted. */
export async function errorsInReplies(
  access: Access,
  { agent, tool }: ToolRef,
  { from, to }: Period,
): Promise<{ items: LeakedError[]; isPartial: boolean }> {
  const { rows } = await pool().query<Omit<LeakedError, 'sentence'> & { rule: string; facts: Facts }>(
    `SELECT rule, (array_agg(facts ORDER BY time DESC))[1] AS facts, count(*)::int, max(time) AS "lastSeenAt",
       (array_agg(alert_id ORDER BY time DESC, id DESC))[1] AS "alertId",
       (array_agg(id ORDER BY time DESC, id DESC))[1] AS "findingId"
     FROM (SELECT rule, facts, time, id, alert_id FROM findings
           WHERE project_id = $1 AND rule = ANY($2) AND agent = $3 AND tool = $4 AND facts->>'from' = 'tool_error'
             AND time >= coalesce($5::timestamptz, '-infinity') AND time < coalesce($6::timestamptz, 'infinity')
           ORDER BY time DESC LIMIT ${MOST_READ}) latest
     GROUP BY rule, facts->>'kind' ORDER BY 3 DESC, 4 DESC`,
    [demand(access, 'read-names'), RULES, agent, tool, from, to],
  );
  return {
    items: rows.map(({ rule, facts, ...row }) => ({ ...row, sentence: describeFinding({ rule, facts }) })),
    isPartial: rows.reduce((sum, { count }) => sum + count, 0) === MOST_READ,
  };
}
