import { z } from 'zod';
import { type Access, demand } from '@/lib/access/access';
import { pool } from '@/lib/db/pool';
import type { ContextFilter } from './filter';
import { callsSince, IN_SCOPE, LAST_IN_SCOPE, scopeOf } from './scope';
import type { UsedShape } from './shapes';

export const audienceRowSchema = z.object({
  agent: z.string(),
  userKey: z.string().nullable().describe('Null for the sessions that name no user'),
  calls: z.int(),
  lastSeenAt: z.date(),
});

export type AudienceRow = z.infer<typeof audienceRowSchema>;

/** Which agent made the calls that have these shapes, and for which user. The latest first. */
export async function listUsers(
  access: Access,
  filter: ContextFilter,
  shapes: UsedShape[],
  { offset, limit }: { offset: number; limit: number },
): Promise<{ items: AudienceRow[]; total: number }> {
  const ids = shapes.map(({ id }) => id);
  const { values } = scopeOf(demand(access, 'read-names'), filter, ids);
  const { rows } = await pool().query<Omit<AudienceRow, 'lastSeenAt'> & { lastAt: number; total: number }>(
    `SELECT *, count(*) OVER ()::int AS total FROM (
       SELECT agent, user_key AS "userKey", sum(${callsSince('$2')})::int AS calls, max(${LAST_IN_SCOPE})::float8 AS "lastAt"
       FROM context_calls WHERE ${IN_SCOPE} GROUP BY agent, user_key
     ) users WHERE calls > 0 ORDER BY "lastAt" DESC, agent, "userKey" OFFSET $8 LIMIT $9`,
    [...values, offset, limit],
  );
  return {
    items: rows.map(({ agent, userKey, calls, lastAt }) => ({ agent, userKey, calls, lastSeenAt: new Date(lastAt) })),
    total: rows[0]?.total ?? 0,
  };
}
