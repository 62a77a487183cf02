import * as z from 'zod';
import { type Access, demand } from '@/lib/access/access';
import { type Page, type Position, readCursor, toPage } from '@/lib/db/cursor';
import { pool } from '@/lib/db/pool';
import { type ContextFilter, contextFilterSchema } from './filter';
import { type CallDetails, unpackCalls } from './packed-calls';
import { IN_SCOPE, scopeOf } from './scope';
import { chosenShapes, searchShapes, type UsedShape, usedShapes } from './shapes';
import type { AuditedCall } from './types';

export const callQuerySchema = contextFilterSchema.extend({
  cursor: z.string().optional(),
  limit: z.coerce.number().int().min(1).max(1000).default(50),
});

interface CallRow {
  time: number;
  sessionKey: string;
  shape: string;
  /** Counts from 1 through all rows of the session and shape. */
  place: number;
  skipped: number;
  userKey: string | null;
  packed: Buffer;
}

/**
 * A row holds many calls. The next page's calls are in the rows that straddle the cursor, or else in the first rows that
 * end before it, since each of those has at least its last call to offer.
 */
const NEXT_CALLS = `
  SELECT time::float8, session_key AS "sessionKey", shape, place::int, skipped, user_key AS "userKey", packed
  FROM (
    (SELECT * FROM context_calls WHERE ${IN_SCOPE} AND last_at >= $8::bigint AND first_at <= $8
       AND (last_at, session_key, shape) >= ($8, $9, $10) AND (first_at, session_key, shape) <= ($8, $9, $10))
    UNION ALL
    (SELECT * FROM context_calls WHERE ${IN_SCOPE} AND last_at <= $8 AND (last_at, session_key, shape) < ($8, $9, $10)
     ORDER BY last_at DESC, session_key DESC, shape DESC, skipped DESC LIMIT $12)
  ) candidates, LATERAL (SELECT time, skipped + nth AS place FROM unnest(times) WITH ORDINALITY AS own (time, nth)) calls
  WHERE time >= $2 AND time <= $3 AND (time, session_key, shape, place) < ($8, $9, $10, $11::bigint)
  ORDER BY calls.time DESC, session_key DESC, shape DESC, calls.place DESC LIMIT $12`;

const positionOf = ({ time, sessionKey, shape, place }: CallRow): Position => ({
  time: new Date(time),
  id: `${sessionKey}-${shape}-${place}`,
});

/** The calls that have one of these shapes, newest first. */
export async function pageOfCalls(
  access: Access,
  filter: ContextFilter,
  shapes: UsedShape[],
  { cursor, limit }: { cursor?: string; limit: number },
): Promise<Page<AuditedCall>> {
  const byId = new Map(shapes.map((shape) => [shape.id, shape]));
  const { to, values } = scopeOf(demand(access, 'read-names'), filter, [...byId.keys()]);
  const after = readCursor(cursor);
  const [key = '', shape = '', place] = after?.id.split('-') ?? [];
  const start = [after?.time.getTime() ?? to + 1, key, shape, Number(place) | 0];
  const { rows } = await pool().query<CallRow>(NEXT_CALLS, [...values, ...start, limit + 1]);
  const { items, nextCursor } = toPage(rows, limit, positionOf);
  const unpacked = new Map<string, CallDetails[]>();
  const calls = items.map(({ time, sessionKey, shape, place, skipped, userKey, packed }): AuditedCall => {
    const { agent, fields, flows } = byId.get(shape) as UsedShape;
    const details = unpacked.getOrInsertComputed(sessionKey + shape + skipped, () => unpackCalls(packed))[
      place - skipped - 1
    ] as CallDetails;
    return { time: new Date(time), agent, sessionKey, userKey, ...details, fields, flows };
  });
  return { items: calls, nextCursor };
}

export const countCalls = (shapes: UsedShape[]): number => shapes.reduce((sum, { calls }) => sum + calls, 0);

export async function listCalls(
  access: Access,
  query: z.infer<typeof callQuerySchema>,
): Promise<Page<AuditedCall> & { total: number }> {
  const shapes = await searchShapes(access, query);
  return { ...(await pageOfCalls(access, query, shapes, query)), total: countCalls(shapes) };
}

/** Every call that matches, newest first, a page at a time. */
export async function* allCalls(access: Access, filter: ContextFilter): AsyncGenerator<AuditedCall[]> {
  const shapes = chosenShapes(await usedShapes(access, filter), filter);
  let cursor: string | undefined;
  do {
    const page = await pageOfCalls(access, filter, shapes, { cursor, limit: 2000 });
    yield page.items;
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
}

/** One call by its `callId`, and how many its session has. */
export async function findCall(access: Access, id: string): Promise<{ call: AuditedCall; of: number } | undefined> {
  const [, session, number] = /^([0-9a-f]{32})-(\d{1,9})$/.exec(id) ?? [];
  if (!session) return undefined;
  const calls: AuditedCall[] = [];
  for await (const page of allCalls(access, { session })) calls.push(...page);
  const call = calls.find((one) => one.number === Number(number));
  return call && { call, of: calls.length };
}
