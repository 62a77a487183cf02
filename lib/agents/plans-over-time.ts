import { type Access, demand } from '@/lib/access/access';
import { pool } from '@/lib/db/pool';
import { bucketsFor } from '@/lib/views/buckets';
import { PERIODS } from '@/lib/views/period';
import { PLAN_COUNTS, type PlanCounts } from './plan-counts';

export type PlanPoint = { time: number } & PlanCounts;

/** The seven days up to the agent's last span, by when each session ended. Empty when it recorded no plan in them. */
export async function plansOverTime(access: Access, agent: string, zone: string): Promise<PlanPoint[]> {
  const values = [demand(access, 'read-names'), agent];
  const latest = await pool().query<{ time: Date | null }>(
    'SELECT max(ended_at) AS time FROM agent_sessions WHERE project_id = $1 AND agent = $2',
    values,
  );
  const to = latest.rows[0]?.time;
  if (!to) return [];
  const from = new Date(to.getTime() - PERIODS['7d'].length);
  const { start, width, count } = bucketsFor(from, to, zone);
  const sums = PLAN_COUNTS.map((name, index) => `sum(plans[${index + 1}])::int AS "${name}"`);
  const { rows } = await pool().query<{ bucket: number } & PlanCounts>(
    `SELECT floor((date_part('epoch', ended_at) * 1000 - $4::float8) / $5::float8)::int AS bucket, ${sums}
     FROM agent_sessions WHERE project_id = $1 AND agent = $2 AND ended_at >= $3 AND cardinality(plans) > 0 GROUP BY 1`,
    [...values, from, start, width],
  );
  const none = Object.fromEntries(PLAN_COUNTS.map((name) => [name, 0])) as PlanCounts;
  return Array.from({ length: rows.length > 0 ? count : 0 }, (_, index) => {
    const { bucket: _bucket, ...counts } = rows.find(({ bucket }) => bucket === index) ?? { bucket: index, ...none };
    return { time: start + index * width, ...counts };
  });
}
