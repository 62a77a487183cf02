import * as z from 'zod';
import { type Access, demand } from '@/lib/access/access';
import type { AlertMessage } from '@/lib/alerts/message';
import { transaction } from '@/lib/db/pool';
import { toOcsf } from './ocsf';

export const feedQuerySchema = z.object({
  cursor: z
    .string()
    .regex(/^\d{0,18}$/, 'The cursor is not one that this feed gave out.')
    .optional(),
  limit: z.coerce.number().int().min(1).max(1000).default(100),
});

export interface FeedPage {
  items: object[];
  /** Always given: ask with it again later for what has happened since. */
  nextCursor: string;
  hasMore: boolean;
}

/**
 * Oldest first. Transactions commit out of the order of their ids, so a reader that paged by id would skip a slow one.
 * Readers therefore take turns to number what has been committed, and page by that number.
 */
export function readFeed(access: Access, { cursor, limit }: z.infer<typeof feedQuerySchema>): Promise<FeedPage> {
  const projectId = demand(access, 'read-names');
  const after = cursor || '0';
  return transaction(async (sql) => {
    await sql.query(`SELECT pg_advisory_xact_lock(hashtext('feed/' || $1))`, [projectId]);
    await sql.query(
      `UPDATE alert_events SET position = numbered.position FROM (
         SELECT id, nextval('alert_events_id_seq') AS position
         FROM (SELECT id FROM alert_events WHERE project_id = $1 AND position IS NULL ORDER BY id LIMIT $2) oldest
       ) numbered WHERE alert_events.id = numbered.id`,
      [projectId, limit + 1],
    );
    const { rows } = await sql.query<{ position: string; message: AlertMessage }>(
      'SELECT position, message FROM alert_events WHERE project_id = $1 AND position > $2 ORDER BY position LIMIT $3',
      [projectId, after, limit + 1],
    );
    const page = rows.slice(0, limit);
    return {
      items: page.map(({ message }) => toOcsf(message)),
      nextCursor: page.at(-1)?.position ?? after,
      hasMore: rows.length > limit,
    };
  });
}
