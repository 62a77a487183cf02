import * as z from 'zod';
import { type Access, demand } from '@/lib/access/access';
import { logAccess } from '@/lib/access/log-access';
import type { AlertMessage } from '@/lib/alerts/message';
import { db } from '@/lib/db/client';
import type { Page } from '@/lib/db/cursor';
import type { Delivery } from '@/lib/db/generated/client';
import { DeliveryStatus } from '@/lib/db/generated/enums';
import { pool } from '@/lib/db/pool';
import { UserError } from '@/lib/user-error';

export const deliveryIdSchema = z.string().regex(/^\d{1,18}$/, 'This is not the id of a delivery.');

export const deliveryFilterSchema = z.object({
  channelId: z.string().optional(),
  status: z.enum(DeliveryStatus).optional(),
  cursor: deliveryIdSchema.optional(),
  limit: z.coerce.number().int().min(1).max(1000).default(25),
});

export interface ListedDelivery extends Omit<Delivery, 'id' | 'projectId' | 'message'> {
  id: string;
  message: AlertMessage;
}

/** Newest first. */
export async function listDeliveries(
  access: Access,
  { cursor, limit, ...filter }: z.infer<typeof deliveryFilterSchema>,
): Promise<Page<ListedDelivery>> {
  const rows = await db().delivery.findMany({
    where: { ...filter, projectId: demand(access, 'read-names'), id: { lt: cursor ? BigInt(cursor) : undefined } },
    omit: { projectId: true },
    orderBy: { id: 'desc' },
    take: limit + 1,
  });
  const items = rows.slice(0, limit).map((row) => ({ ...row, id: `${row.id}`, message: row.message as AlertMessage }));
  return { items, nextCursor: rows.length > limit ? (items.at(-1)?.id ?? null) : null };
}

/** Sends a waiting or failed message now. A failed one that later news has overtaken would only mislead. */
export async function retryDelivery(access: Access, id: string): Promise<{ id: string }> {
  const { rowCount } = await pool().query(
    `UPDATE deliveries d SET status = 'pending', next_attempt_at = now()
     WHERE project_id = $1 AND id = $2 AND alert_id <> '' AND (status = 'pending' OR status = 'failed' AND NOT EXISTS (
       SELECT FROM deliveries later WHERE later.channel_id = d.channel_id AND later.alert_id = d.alert_id AND later.id > d.id))`,
    [demand(access, 'administer'), id],
  );
  if (!rowCount) throw new UserError('This message has been sent, or a later one about its alert has replaced it.');
  await logAccess(access, 'delivery.retry', id);
  return { id };
}

/** By channel id, why the latest message that was tried did not arrive. */
export async function channelTroubles(access: Access): Promise<Map<string, string>> {
  const { rows } = await pool().query<{ id: string; result: string }>(
    `SELECT c.id, latest.result FROM channels c, LATERAL (
       SELECT status, result FROM deliveries WHERE channel_id = c.id AND result <> '' ORDER BY id DESC LIMIT 1
     ) latest WHERE c.project_id = $1 AND c.enabled AND latest.status <> 'delivered'`,
    [demand(access, 'read-names')],
  );
  return new Map(rows.map(({ id, result }) => [id, result]));
}
