import * as z from 'zod';
import { type Access, can, demand } from '@/lib/access/access';
import { db } from '@/lib/db/client';
import type { Page } from '@/lib/db/cursor';
import { pool } from '@/lib/db/pool';
import { vaultOf } from '@/lib/keys/vault';
import type { Masked } from '@/lib/sensitive/mask';
import { summaryOpener } from '@/lib/sessions/summary';
import { currentConfig } from '@/lib/tuning/current-config';
import { nextOffset, type OffsetPage } from '@/lib/views/offset-page';
import type { ContextFilter } from './filter';
import { callsSince, IN_SCOPE, LAST_IN_SCOPE, scopeOf } from './scope';
import type { UsedShape } from './shapes';

export const contextUserSchema = z.object({
  agent: z.string(),
  userKey: z.string().nullable().describe('Null for the sessions that name no user'),
  userId: z.string().optional().describe('Masked. Only for those who may read content'),
  calls: z.int(),
  lastSeenAt: z.date(),
});

export type ContextUser = z.infer<typeof contextUserSchema> & { userId?: Masked };

interface UserRow extends Pick<ContextUser, 'agent' | 'userKey' | 'calls'> {
  lastAt: number;
  /** Any one of the user's, since each holds the id. */
  sessionKey: string;
  total: number;
}

async function userIdsOf(access: Access, sessionKeys: string[]): Promise<Map<string, Masked | undefined>> {
  if (!can(access, 'read-content')) return new Map();
  const vault = await vaultOf(access.project.id);
  const [config, sessions] = await Promise.all([
    currentConfig(pool(), vault),
    db().session.findMany({
      where: { projectId: vault.projectId, key: { in: sessionKeys } },
      select: { key: true, sealedSummary: true },
    }),
  ]);
  const open = summaryOpener(vault, config);
  return new Map(sessions.map(({ key, sealedSummary }) => [key, open(key, sealedSummary).userId]));
}

/** Which agent made the calls that have these shapes, and for which user. The latest first. */
export async function listUsers(
  access: Access,
  filter: ContextFilter,
  shapes: UsedShape[],
  page: OffsetPage,
): Promise<Page<ContextUser> & { total: number }> {
  const ids = shapes.map(({ id }) => id);
  const { values } = scopeOf(demand(access, 'read-names'), filter, ids);
  const { rows } = await pool().query<UserRow>(
    `SELECT *, count(*) OVER ()::int AS total FROM (
       SELECT agent, user_key AS "userKey", sum(${callsSince('$2')})::int AS calls, max(${LAST_IN_SCOPE})::float8 AS "lastAt",
         max(session_key COLLATE "C") AS "sessionKey"
       FROM context_calls WHERE ${IN_SCOPE} GROUP BY agent, user_key
     ) users WHERE calls > 0 ORDER BY "lastAt" DESC, agent, "userKey" OFFSET $8 LIMIT $9`,
    [...values, page.cursor, page.limit],
  );
  const userIds = await userIdsOf(
    access,
    rows.map(({ sessionKey }) => sessionKey),
  );
  const total = rows[0]?.total ?? 0;
  const items = rows.map((row): ContextUser => {
    const { agent, userKey, calls, lastAt } = row;
    return { agent, userKey, userId: userIds.get(row.sessionKey), calls, lastSeenAt: new Date(lastAt) };
  });
  return { items, total, nextCursor: nextOffset(page, total) };
}
