import { parsePeriod } from '@/lib/views/period';
import type { ContextFilter } from './filter';

/** The rows of `context_calls` that a filter leaves. Its parameters are the first seven of a query. */
export const IN_SCOPE = `project_id = $1 AND last_at >= $2::bigint AND first_at <= $3::bigint
  AND ($4::text IS NULL OR agent = $4) AND ($5::text IS NULL OR user_key = $5)
  AND ($6::text IS NULL OR session_key = $6) AND ($7::text[] IS NULL OR shape = ANY($7))`;

export interface Scope {
  from: number;
  to: number;
  values: unknown[];
}

export function scopeOf(projectId: number, filter: ContextFilter, shapes?: string[]): Scope {
  const period = parsePeriod(filter.period);
  const [from, to] = [period.from?.getTime() ?? 0, period.to?.getTime() ?? 10 ** 15];
  return { from, to, values: [projectId, from, to, filter.agent, filter.user, filter.session, shapes] };
}

/** SQL for how many of a row's calls are in scope and not before `from`. Only rows that straddle a bound are opened. */
export const callsSince = (from: string): string => `CASE
  WHEN last_at < ${from} THEN 0
  WHEN first_at >= ${from} AND last_at <= $3 THEN cardinality(times)
  ELSE (SELECT count(*)::int FROM unnest(times) time WHERE time BETWEEN ${from} AND $3) END`;

/** SQL for the time of a row's last call that is not after the period. */
export const LAST_IN_SCOPE = `CASE WHEN last_at <= $3 THEN last_at
  ELSE (SELECT max(time) FROM unnest(times) time WHERE time BETWEEN $2 AND $3) END`;
