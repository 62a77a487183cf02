import { type Access, demand } from '@/lib/access/access';
import { db } from '@/lib/db/client';
import type { AlertMessage } from './message';

export interface HistoryEntry extends Omit<AlertMessage, 'project' | 'alert'> {
  assignee: string | null;
}

/** Newest first. */
export async function alertHistory(access: Access, alertId: string, limit = 20): Promise<HistoryEntry[]> {
  const events = await db().alertEvent.findMany({
    where: { projectId: demand(access, 'read-names'), alertId },
    orderBy: { id: 'desc' },
    take: limit,
  });
  return events.map(({ message }) => {
    const { id, event, time, actor, alert } = message as AlertMessage;
    return { id, event, time, actor, assignee: alert.assignee };
  });
}
