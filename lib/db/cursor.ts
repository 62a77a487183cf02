import * as z from 'zod';
import { UserError } from '@/lib/user-error';

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

/** Where a list in time order left off. */
export interface Position {
  time: Date;
  id: string;
}

const positionSchema = z.tuple([z.iso.datetime().pipe(z.coerce.date()), z.string().regex(/^[\w-]+$/)]);

export function readCursor(cursor: string | undefined): Position | undefined {
  if (!cursor) return undefined;
  const { data } = positionSchema.safeParse(Buffer.from(cursor, 'base64url').toString().split(' '));
  if (!data) throw new UserError('The cursor is not one that this list gave out.');
  return { time: data[0], id: data[1] };
}

export function writeCursor({ time, id }: Position): string {
  return Buffer.from(`${time.toISOString()} ${id}`).toString('base64url');
}

/** Takes the rows of a query for `limit + 1`, whose last row only tells that there are more. */
export function toPage<Item>(rows: Item[], limit: number, positionOf: (item: Item) => Position): Page<Item> {
  const items = rows.slice(0, limit);
  const last = rows.length > limit ? positionOf(items.at(-1) as Item) : undefined;
  return { items, nextCursor: last ? writeCursor(last) : null };
}
