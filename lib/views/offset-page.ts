import * as z from 'zod';
import type { Page } from '@/lib/db/cursor';

/** For a list of totals, which is computed whole and so has no key to resume from. */
export const offsetPageSchema = z.object({
  cursor: z.coerce.number().int().min(0).max(1e9).default(0),
  limit: z.coerce.number().int().min(1).max(1000).default(50),
});

export type OffsetPage = z.infer<typeof offsetPageSchema>;

/** For a page's URL, where a cursor that makes no sense gives the first page. */
export function offsetPageOf(cursor: string | undefined, limit = 50): OffsetPage {
  return { cursor: offsetPageSchema.shape.cursor.catch(0).parse(cursor), limit };
}

export function nextOffset({ cursor, limit }: OffsetPage, total: number): string | null {
  return cursor + limit < total ? String(cursor + limit) : null;
}

export function slicePage<Item>(all: Item[], page: OffsetPage): Page<Item> & { total: number } {
  const items = all.slice(page.cursor, page.cursor + page.limit);
  return { items, nextCursor: nextOffset(page, all.length), total: all.length };
}
