import { type Access, demand } from '@/lib/access/access';
import { db } from '@/lib/db/client';

export interface FalsePositiveRate {
  alerts: number;
  /** Acknowledged, resolved or marked as false positive. */
  judged: number;
  falsePositives: number;
  /** The share of judged alerts, from 0 to 1. Null until one is judged. */
  rate: number | null;
}

/** By rule id. A false positive still counts after an exception has withdrawn its findings. */
export async function falsePositiveRates(access: Access): Promise<Record<string, FalsePositiveRate>> {
  const rows = await db().$queryRaw<({ rule: string } & Omit<FalsePositiveRate, 'rate'>)[]>`
    SELECT rule, count(*)::int AS alerts, count(*) FILTER (WHERE status NOT IN ('open', 'snoozed'))::int AS judged,
      count(*) FILTER (WHERE status = 'false_positive')::int AS "falsePositives"
    FROM alerts WHERE project_id = ${demand(access, 'read-names')} AND (count > 0 OR status = 'false_positive')
    GROUP BY rule`;
  return Object.fromEntries(
    rows.map(({ rule, ...counts }) => [
      rule,
      { ...counts, rate: counts.judged > 0 ? counts.falsePositives / counts.judged : null },
    ]),
  );
}
