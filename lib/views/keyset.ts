import * as z from 'zod';
import type { Page } from '@/lib/db/cursor';
import { SEVERITIES, type Severity } from '@/lib/rules/types';

export type Order = 'asc' | 'desc';

const VALUES = {
  time: z.iso.datetime().pipe(z.coerce.date()),
  count: z.int32(),
  id: z.string().regex(/^[\w-]+$/),
  severity: z.enum(SEVERITIES),
};

/** A column that is never null, and the kind of value it holds. */
export type SortKey = [column: string, kind: keyof typeof VALUES];

interface Keyset {
  /** Conditions for Prisma's `AND`. */
  after: object[];
  orderBy: Record<string, Order>[];
  /** Takes the rows of a query for `limit + 1`, whose last row only tells that there are more. */
  page: <Row extends object>(rows: Row[], limit: number) => Page<Row>;
}

function readValues(keys: SortKey[], cursor = ''): unknown[] | undefined {
  const parts = Buffer.from(cursor, 'base64url').toString().split(' ');
  const values = keys.map(
    ([, kind], index) => VALUES[kind].safeParse(kind === 'count' ? Number(parts[index] || NaN) : parts[index]).data,
  );
  return values.includes(undefined) ? undefined : values;
}

function beyond([, kind]: SortKey, value: unknown, order: Order): object {
  if (kind !== 'severity') return order === 'desc' ? { lt: value } : { gt: value };
  // Prisma sorts by an enum, but does not compare one.
  const rank = SEVERITIES.indexOf(value as Severity);
  return { in: order === 'desc' ? SEVERITIES.slice(0, rank) : SEVERITIES.slice(rank + 1) };
}

/** The cursor of the page that starts just after this row. */
export function cursorAfter(keys: SortKey[], row: object): string {
  const values = keys.map(([column]) => (row as Record<string, unknown>)[column]);
  const parts = values.map((value) => (value instanceof Date ? value.toISOString() : value));
  return Buffer.from(parts.join(' ')).toString('base64url');
}

/** Pages a table in the order of `keys`, the last of which is unique. A cursor that does not fit gives the first page. */
export function keyset(keys: SortKey[], order: Order, cursor: string | undefined): Keyset {
  const values = readValues(keys, cursor);
  const [first] = keys;
  const after: object[] = [];
  if (values && first) {
    const equalBefore = (count: number): object =>
      Object.fromEntries(keys.slice(0, count).map(([column], index) => [column, values[index]]));
    after.push({
      OR: keys.map((key, index) => ({ ...equalBefore(index), [key[0]]: beyond(key, values[index], order) })),
    });
    // Implied by the above, but only this form lets Postgres start in the middle of an index.
    if (first[1] !== 'severity') after.push({ [first[0]]: { [order === 'desc' ? 'lte' : 'gte']: values[0] } });
  }
  return {
    after,
    orderBy: keys.map(([column]) => ({ [column]: order })),
    page(rows, limit) {
      const last = rows.length > limit ? rows[limit - 1] : undefined;
      return { items: rows.slice(0, limit), nextCursor: last ? cursorAfter(keys, last) : null };
    },
  };
}

/** For a page's URL, where a parameter that makes no sense is ignored rather than refused. */
export const listParams = {
  name: z
    .string()
    .regex(/^[^\0]+$/)
    .optional()
    .catch(undefined),
  order: z.enum(['asc', 'desc']).catch('desc'),
  severity: z.enum(SEVERITIES).optional().catch(undefined),
};
