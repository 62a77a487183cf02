import type { Access } from '@/lib/access/access';
import { db } from '@/lib/db/client';
import { cursorAfter, keyset, type Order } from '@/lib/views/keyset';
import { type AlertFilter, type AlertRow, alertsMatching, PAGE_SIZE, SORTS } from './list-alerts';

/** The URL's parameters that open an alert. `cursor` is given when the list must turn its page to show it. */
export interface Neighbour {
  alert: string;
  cursor?: string | null;
}

export interface Neighbours {
  previous?: Neighbour;
  next?: Neighbour;
  /** From 1, in the whole list. Absent when the filter leaves the alert out. */
  position?: number;
}

/** The alerts on either side of one, in the filter's order and whatever page they are on. */
export async function neighboursOf(
  access: Access,
  filter: AlertFilter,
  alert: AlertRow,
  page: AlertRow[],
): Promise<Neighbours> {
  const keys = SORTS[filter.sort];
  const matching = alertsMatching(access, filter);
  const cursor = cursorAfter(keys, alert);
  const backwards: Order = filter.order === 'desc' ? 'asc' : 'desc';
  const [ahead, behind] = [keyset(keys, filter.order, cursor), keyset(keys, backwards, cursor)];
  const select = { id: true, lastSeenAt: true, severity: true, count: true };
  const [next, earlier, passed, isListed] = await Promise.all([
    db().alert.findFirst({ select, where: { ...matching, AND: ahead.after }, orderBy: ahead.orderBy }),
    db().alert.findMany({
      select,
      where: { ...matching, AND: behind.after },
      orderBy: behind.orderBy,
      take: PAGE_SIZE + 1,
    }),
    db().alert.count({ where: { ...matching, AND: behind.after } }),
    db().alert.count({ where: { ...matching, id: alert.id } }),
  ]);
  const [previous, pageBefore] = [earlier[0], earlier[PAGE_SIZE]];
  const stepTo = (id: string, itsPage: string | null): Neighbour =>
    page.some((listed) => listed.id === id) ? { alert: id } : { alert: id, cursor: itsPage };
  return {
    previous: previous && stepTo(previous.id, pageBefore ? cursorAfter(keys, pageBefore) : null),
    next: next ? stepTo(next.id, cursor) : undefined,
    position: isListed ? passed + 1 : undefined,
  };
}
