import { columnsOf, IN_STREAM, type Stream, type Stretch, toDate, valuesOf } from '@/lib/calls/stream';
import { upsertRows } from '@/lib/db/bulk';
import type { Sql } from '@/lib/db/pool';
import type { Vault } from '@/lib/keys/vault';
import type { Verdict } from '@/lib/monitors/watchers';
import { exceptionDigest } from './exception-hits';

/** Makes the silenced verdicts the only hits of these monitors in the stretches, so none counts twice. */
export async function replaceMonitorHits(
  { sql, vault }: { sql: Sql; vault: Vault },
  stream: Stream,
  rules: string[],
  stretches: Stretch[],
  verdicts: Verdict[],
): Promise<void> {
  await sql.query(
    `DELETE FROM monitor_exception_hits USING unnest($6::timestamptz[], $7::timestamptz[]) stretch(first, last)
     WHERE ${IN_STREAM} AND rule = ANY($5) AND time >= first AND time < last`,
    valuesOf(
      stream,
      rules,
      stretches.map(({ from }) => toDate(from)),
      stretches.map(({ to }) => toDate(to)),
    ),
  );
  const silenced = new Map(verdicts.filter(({ exception }) => exception).map((verdict) => [verdict.identity, verdict]));
  const rows = [...silenced.values()].map(({ identity, rule, exception = '', time }) => ({
    ...columnsOf(stream),
    id: vault.digest('finding', identity),
    rule,
    exception: exceptionDigest(vault, rule, exception),
    time: toDate(time),
  }));
  await upsertRows(sql, 'monitor_exception_hits', ['project_id', 'id'], rows);
}
