import { type Access, demand } from '@/lib/access/access';
import { db } from '@/lib/db/client';
import type { Severity } from '@/lib/rules/types';
import { bucketsFor } from '@/lib/views/buckets';
import type { Period } from '@/lib/views/period';

export type SeverityCounts = Record<Severity, number>;

export interface RiskyTool {
  agent: string;
  tool: string;
  severity: Severity;
  findings: number;
}

const NONE: SeverityCounts = { low: 0, medium: 0, high: 0, critical: 0 };
const RISKY_TOOLS = 6;
const END_OF_TIME = new Date('9999-01-01');

export async function countOpenAlerts(access: Access): Promise<SeverityCounts> {
  const groups = await db().alert.groupBy({
    by: 'severity',
    where: { projectId: demand(access, 'read-names'), status: 'open', count: { gt: 0 } },
    _count: true,
  });
  return { ...NONE, ...Object.fromEntries(groups.map(({ severity, _count }) => [severity, _count])) };
}

/** One point for each bucket of the period, the empty ones included. */
export async function findingsOverTime(
  access: Access,
  period: Period,
  zone: string,
): Promise<({ time: number } & SeverityCounts)[]> {
  const projectId = demand(access, 'read-names');
  const to = period.to ?? new Date();
  const earliest = async (): Promise<Date> =>
    (await db().finding.aggregate({ where: { projectId }, _min: { time: true } }))._min.time ?? to;
  const from = period.from ?? (await earliest());
  const { start, width, count } = bucketsFor(from, to, zone);
  const rows = await db().$queryRaw<{ bucket: number; severity: Severity; count: number }[]>`
    SELECT floor((date_part('epoch', time) * 1000 - ${start}::float8) / ${width}::float8)::int AS bucket, severity, count(*)::int
    FROM findings WHERE project_id = ${projectId} AND time BETWEEN ${from} AND ${to} GROUP BY 1, 2`;
  const points = Array.from({ length: count }, (_, bucket) => ({ time: start + bucket * width, ...NONE }));
  for (const row of rows) {
    const point = points[row.bucket];
    if (point) point[row.severity] = row.count;
  }
  return points;
}

/** By their gravest finding, then by how many they have. */
export function riskiestTools(access: Access, { from = new Date(0), to = END_OF_TIME }: Period): Promise<RiskyTool[]> {
  // In two steps, because Citus cannot take the maximum of an enum across shards.
  return db().$queryRaw`
    WITH counted AS MATERIALIZED (
      SELECT agent, tool, severity, count(*) FROM findings
      WHERE project_id = ${demand(access, 'read-names')} AND tool <> '' AND time BETWEEN ${from} AND ${to} GROUP BY 1, 2, 3)
    SELECT agent, tool, max(severity) AS severity, sum(count)::int AS findings FROM counted
    GROUP BY agent, tool ORDER BY 3 DESC, 4 DESC, tool, agent LIMIT ${RISKY_TOOLS}`;
}
