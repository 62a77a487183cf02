import { groupBy } from '@/lib/collections';
import { insertRows } from '@/lib/db/bulk';
import type { Sql } from '@/lib/db/pool';
import { type Call, HOUR, MINUTE, minuteOf } from '@/lib/rules/monitors/history';
import { columnsOf, IN_STREAM, type Stream, toDate, valuesOf } from './stream';

export interface Tally {
  calls: number;
  failed: number;
  dirty: number;
  /** The calls whose arguments were captured, their bytes in all, and those of the largest. */
  sized: number;
  bytes: number;
  largest: number;
  /** Calls by domain. */
  destinations: Record<string, number>;
}

export const TALLY_COLUMNS = 'calls, failed, dirty, sized, bytes, largest, destinations';

export const hourOf = (time: number): number => Math.floor(time / HOUR) * HOUR;

export function sumTallies(tallies: Tally[]): Tally {
  const sum = { calls: 0, failed: 0, dirty: 0, sized: 0, bytes: 0, largest: 0 };
  const domains = new Map<string, number>();
  for (const { calls, failed, dirty, sized, bytes, largest, destinations } of tallies) {
    sum.calls += calls;
    sum.failed += failed;
    sum.dirty += dirty;
    sum.sized += sized;
    sum.bytes += bytes;
    sum.largest = Math.max(sum.largest, largest);
    for (const [domain, count] of Object.entries(destinations)) domains.set(domain, (domains.get(domain) ?? 0) + count);
  }
  return { ...sum, destinations: Object.fromEntries(domains) };
}

function tallyOf({ failed, dirty, size, destinations }: Call): Tally {
  const domains = Object.fromEntries(destinations.map(({ domain }) => [domain, 1]));
  const sized = size > 0 ? 1 : 0;
  return { calls: 1, failed: +failed, dirty: +dirty, sized, bytes: size, largest: size, destinations: domains };
}

async function replace(
  sql: Sql,
  stream: Stream,
  width: number,
  starts: number[],
  parts: Map<number, Tally[]>,
): Promise<void> {
  await sql.query(
    `DELETE FROM tool_tallies WHERE ${IN_STREAM} AND width = $5 AND start = ANY($6)`,
    valuesOf(stream, width, starts.map(toDate)),
  );
  const rows = [...parts].map(([start, own]) => ({
    ...columnsOf(stream),
    width,
    start: toDate(start),
    ...sumTallies(own),
  }));
  await insertRows(sql, 'tool_tallies', rows);
}

/** Counts these minutes afresh from all their calls, and their hours from the minutes, so nothing counts twice. */
export async function recount(sql: Sql, stream: Stream, minutes: number[], calls: Call[]): Promise<void> {
  const byMinute = [...groupBy(calls, ({ time }) => minuteOf(time))];
  await replace(sql, stream, 1, minutes, new Map(byMinute.map(([minute, own]) => [minute, own.map(tallyOf)])));
  const hours = [...new Set(minutes.map(hourOf))];
  const { rows } = await sql.query<Tally & { start: Date }>(
    `SELECT tally.* FROM unnest($5::timestamptz[]) AS hours (hour), LATERAL (
       SELECT start, ${TALLY_COLUMNS} FROM tool_tallies
       WHERE ${IN_STREAM} AND width = 1 AND start >= hour AND start < hour + interval '1 hour' OFFSET 0) tally`,
    valuesOf(stream, hours.map(toDate)),
  );
  await replace(
    sql,
    stream,
    HOUR / MINUTE,
    hours,
    groupBy(rows, ({ start }) => hourOf(start.getTime())),
  );
}
