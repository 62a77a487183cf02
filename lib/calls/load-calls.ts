import type { Sql } from '@/lib/db/pool';
import { byTime, type Call } from '@/lib/rules/monitors/history';
import { unpackCalls } from './packing';
import { epoch, IN_STREAM, type Stream, type Stretch, toDate, valuesOf } from './stream';

/** The calls of a stretch, or of some minutes, in time order. */
export async function loadCalls(sql: Sql, stream: Stream, when: Stretch | number[]): Promise<Call[]> {
  const [condition, ...times] = Array.isArray(when)
    ? ['minute = ANY($5)', when.map(toDate)]
    : ['minute >= $5 AND minute < $6', toDate(when.from), toDate(when.to)];
  const { rows } = await sql.query<[string, string, number]>({
    text: `SELECT packed, session_key, ${epoch('minute')} FROM session_calls WHERE ${IN_STREAM} AND ${condition}`,
    values: valuesOf(stream, ...times),
    rowMode: 'array',
  });
  return rows.flatMap((row) => unpackCalls(...row)).sort(byTime);
}
