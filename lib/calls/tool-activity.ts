import { type Access, demand } from '@/lib/access/access';
import { compareText, groupBy } from '@/lib/collections';
import { pool } from '@/lib/db/pool';
import { HOUR, MINUTE, minuteOf } from '@/lib/rules/monitors/history';
import type { Buckets } from '@/lib/views/buckets';
import type { Period } from '@/lib/views/period';
import { epoch, toDate } from './stream';
import { hourOf, sumTallies, TALLY_COLUMNS, type Tally } from './tallies';

export interface ToolTotals {
  agent: string;
  tool: string;
  calls: number;
  failed: number;
  dirty: number;
  /** Bytes of arguments; null when none were captured. */
  meanSize: number | null;
  largestSize: number | null;
}

export interface ToolSeries {
  /** One for each bucket. `sent` counts calls by destination, so a call to two domains counts twice. */
  points: (Omit<ToolTotals, 'agent' | 'tool'> & { time: number; sent: number })[];
  /** The busiest first, with their calls in each bucket. */
  destinations: { domain: string; calls: number; counts: number[] }[];
  /** How many domains there were in all. */
  destinationCount: number;
}

const END_OF_TIME = Date.UTC(9000, 0);
const MAX_DESTINATIONS = 50;

/** Whole hours, and the minutes on both sides of them. It takes `$1` and the four times of `boundsOf`. */
const IN_PERIOD = `project_id = $1 AND (width = 60 AND start >= $3 AND start < $4
  OR width = 1 AND start >= $2 AND start < $3 OR width = 1 AND start >= $4 AND start < $5)`;

function boundsOf(from: number, to: number, mayUseHours = true): Date[] {
  const first = minuteOf(from);
  const [firstHour, lastHour] = [hourOf(first + HOUR - MINUTE), hourOf(to)];
  return (mayUseHours && firstHour < lastHour ? [first, firstHour, lastHour, to] : [first, to, to, to]).map(toDate);
}

/** Each tool that was called in a period, which is taken in whole minutes. Environments are summed. */
export async function toolTotals(
  access: Access,
  { from, to, agent, tool }: Period & { agent?: string; tool?: string } = {},
): Promise<ToolTotals[]> {
  const { rows } = await pool().query<ToolTotals>(
    `SELECT agent, tool, sum(calls)::float8 AS calls, sum(failed)::float8 AS failed, sum(dirty)::float8 AS dirty,
       round(sum(bytes) / nullif(sum(sized), 0)) AS "meanSize", nullif(max(largest), 0) AS "largestSize"
     FROM tool_tallies WHERE ${IN_PERIOD} AND ($6::text IS NULL OR agent = $6) AND ($7::text IS NULL OR tool = $7)
     GROUP BY agent, tool ORDER BY agent, tool`,
    [demand(access, 'read-names'), ...boundsOf(from?.getTime() ?? 0, to?.getTime() ?? END_OF_TIME), agent, tool],
  );
  return rows;
}

/** The start of the hour of a tool's first call, from which a chart of all time can begin. */
export async function firstCalledAt(access: Access, agent: string, tool: string): Promise<Date | undefined> {
  const { rows } = await pool().query<{ start: Date | null }>(
    'SELECT min(start) AS start FROM tool_tallies WHERE project_id = $1 AND width = 60 AND agent = $2 AND tool = $3',
    [demand(access, 'read-names'), agent, tool],
  );
  return rows[0]?.start ?? undefined;
}

/** A tool's charts, over buckets from `bucketsFor`. */
export async function toolSeries(access: Access, agent: string, tool: string, buckets: Buckets): Promise<ToolSeries> {
  const { start, width, count } = buckets;
  // In a zone that is off the hour, buckets cut hours in two. That matters only while buckets are short.
  const mayUseHours = width % HOUR === 0 && (start % HOUR === 0 || width > 6 * HOUR);
  const { rows } = await pool().query<Tally & { time: number }>(
    `SELECT ${epoch('start')} AS time, ${TALLY_COLUMNS} FROM tool_tallies WHERE ${IN_PERIOD} AND agent = $6 AND tool = $7`,
    [demand(access, 'read-names'), ...boundsOf(start, start + width * count, mayUseHours), agent, tool],
  );
  const byBucket = groupBy(rows, ({ time }) => Math.floor((time - start) / width));
  const tallies = Array.from({ length: count }, (_, index) => sumTallies(byBucket.get(index) ?? []));
  const domains = Object.entries(sumTallies(tallies).destinations).sort(([a, x], [b, y]) => y - x || compareText(a, b));
  return {
    points: tallies.map(({ sized, bytes, largest, destinations, ...counts }, index) => ({
      time: start + index * width,
      ...counts,
      meanSize: sized > 0 ? Math.round(bytes / sized) : null,
      largestSize: largest || null,
      sent: Object.values(destinations).reduce((sum, calls) => sum + calls, 0),
    })),
    destinations: domains.slice(0, MAX_DESTINATIONS).map(([domain, calls]) => ({
      domain,
      calls,
      counts: tallies.map(({ destinations }) => (Object.hasOwn(destinations, domain) && destinations[domain]) || 0),
    })),
    destinationCount: domains.length,
  };
}
