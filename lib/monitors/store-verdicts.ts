import { isDeepStrictEqual } from 'node:util';
import { STORED_COLUMNS, type StoredFinding, toFindingRow } from '@/lib/alerts/finding-row';
import { type Context, replaceFindings } from '@/lib/alerts/update-alerts';
import { type Stream, type Stretch, toDate, valuesOf } from '@/lib/calls/stream';
import type { Facts } from '@/lib/rules/types';
import { replaceMonitorHits } from '@/lib/tuning/monitor-hits';
import { locateVerdicts } from './locate-verdicts';
import type { Verdict } from './watchers';

export const isIn =
  ({ from, to }: Stretch) =>
  ({ time }: { time: number }): boolean =>
    time >= from && time < to;

/**
 * Makes the verdicts the only findings of these rules for a stream in some stretches, which are in order. What late
 * evidence has disproved is withdrawn, so the order of arrival leaves no trace.
 */
export async function storeVerdicts(
  context: Context,
  stream: Stream,
  rules: string[],
  stretches: Stretch[],
  verdicts: Verdict[],
): Promise<void> {
  const { sql, vault } = context;
  const { agent, tool, environment } = stream;
  await replaceMonitorHits(context, stream, rules, stretches, verdicts);
  const { rows: stored } = await sql.query<StoredFinding & { facts: Facts }>(
    `SELECT ${STORED_COLUMNS}, facts FROM findings
     WHERE project_id = $1 AND agent = $2 AND tool = $3 AND coalesce(environment, '') = $4
       AND rule = ANY($5) AND time >= $6 AND time < $7`,
    valuesOf(stream, rules, toDate(stretches[0]?.from ?? 0), toDate(stretches.at(-1)?.to ?? 0)),
  );
  const wanted = new Map(
    verdicts
      .filter(({ exception }) => !exception)
      .map((verdict) => ({ ...verdict, facts: environment ? { ...verdict.facts, environment } : verdict.facts }))
      .map((verdict) => [vault.digest('finding', verdict.identity), verdict]),
  );
  const before = stored.filter(({ id, time, severity, session_key, facts }) => {
    const verdict = wanted.get(id);
    if (!verdict) return stretches.some((stretch) => isIn(stretch)({ time: time.getTime() }));
    const now = [verdict.time, verdict.severity, verdict.call?.sessionKey ?? '', verdict.facts];
    const isUnchanged = isDeepStrictEqual([time.getTime(), severity, session_key, facts], now);
    if (isUnchanged) wanted.delete(id);
    return !isUnchanged;
  });
  if (before.length + wanted.size === 0) return;
  const rows = (await locateVerdicts(sql, vault, tool, [...wanted.values()])).map((finding) => ({
    ...toFindingRow(vault, finding, { sessionKey: finding.call?.sessionKey ?? '', agent, environment }),
    is_raised: true,
  }));
  await replaceFindings(
    context,
    before,
    rows.sort((a, b) => a.time.getTime() - b.time.getTime()),
  );
}
