import { loadCalls } from '@/lib/calls/load-calls';
import { columnsOf, epoch, IN_STREAM, type Stream, toDate, valuesOf } from '@/lib/calls/stream';
import { type Row, upsertRows } from '@/lib/db/bulk';
import type { Sql } from '@/lib/db/pool';
import { type Call, type LearnedDestination, MINUTE, minuteOf, usesOfDomains } from '@/lib/rules/monitors/history';

const LEARNED = `SELECT domain, given, ${epoch('first_at')} AS "firstAt", ${epoch('last_at')} AS "lastAt" FROM tool_destinations`;

export async function loadLearned(sql: Sql, stream: Stream, domains: string[]): Promise<LearnedDestination[]> {
  if (domains.length === 0) return [];
  return (await sql.query(`${LEARNED} WHERE ${IN_STREAM} AND domain = ANY($5)`, valuesOf(stream, domains))).rows;
}

export async function learnedBetween(
  sql: Sql,
  stream: Stream,
  from: number,
  to: number,
): Promise<LearnedDestination[]> {
  const values = valuesOf(stream, toDate(from), toDate(to));
  return (await sql.query(`${LEARNED} WHERE ${IN_STREAM} AND first_at >= $5 AND first_at < $6`, values)).rows;
}

/** For when late evidence has moved or withdrawn the call that was a domain's first. */
async function nextUse(
  sql: Sql,
  stream: Stream,
  { domain, firstAt }: LearnedDestination,
): Promise<LearnedDestination | undefined> {
  const { rows } = await sql.query<{ time: number }>(
    `SELECT ${epoch('start')} AS time FROM tool_tallies
     WHERE ${IN_STREAM} AND width = 1 AND start > $5 AND destinations ? $6 ORDER BY start LIMIT 1`,
    valuesOf(stream, toDate(firstAt), domain),
  );
  return rows[0] && usesOfDomains(await loadCalls(sql, stream, [rows[0].time])).get(domain);
}

/**
 * Brings each domain's first and last use up to date, given all the calls of some minutes, in order and tallied.
 * Returns the times of first uses that have changed, old and new, since what followed them must be judged again.
 */
export async function learnDestinations(sql: Sql, stream: Stream, minutes: number[], calls: Call[]): Promise<number[]> {
  const uses = usesOfDomains(calls);
  const recounted = new Set(minutes);
  const isRecounted = ({ firstAt }: LearnedDestination): boolean => recounted.has(minuteOf(firstAt));
  const begun = await learnedBetween(sql, stream, minutes[0] ?? 0, (minutes.at(-1) ?? 0) + MINUTE);
  const known = [...begun.filter(isRecounted), ...(await loadLearned(sql, stream, [...uses.keys()]))];
  const before = new Map(known.map((one) => [one.domain, one]));
  const [rows, moved]: [Row[], number[]] = [[], []];
  for (const domain of new Set([...uses.keys(), ...before.keys()])) {
    const [old, use] = [before.get(domain), uses.get(domain)];
    let first = use;
    if (old && (!use || minuteOf(use.firstAt) > minuteOf(old.firstAt))) {
      first = isRecounted(old) ? ((await nextUse(sql, stream, old)) ?? use) : old;
    }
    if (!first) {
      await sql.query(`DELETE FROM tool_destinations WHERE ${IN_STREAM} AND domain = $5`, valuesOf(stream, domain));
      continue;
    }
    const { given, firstAt } = first;
    if (old && (old.firstAt !== firstAt || old.given !== given)) moved.push(old.firstAt, firstAt);
    const lastAt = Math.max(first.lastAt, old?.lastAt ?? 0, use?.lastAt ?? 0);
    rows.push({ ...columnsOf(stream), domain, given, first_at: toDate(firstAt), last_at: toDate(lastAt) });
  }
  await upsertRows(sql, 'tool_destinations', [...Object.keys(columnsOf(stream)), 'domain'], rows);
  return moved;
}
