import { demand } from '@/lib/access/access';
import { logAccess } from '@/lib/access/log-access';
import { db } from '@/lib/db/client';
import type { Prisma } from '@/lib/db/generated/client';
import { appendEvents, type IncidentEvent } from './events';
import type { LoadedIncident } from './load-incident';
import { storable } from './masking';

/** Every change goes through here, so that it and its entries in the timeline are one transaction. */
export async function record(
  { access, vault, row, mask }: LoadedIncident,
  events: IncidentEvent[],
  change?: (tx: Prisma.TransactionClient) => Promise<unknown>,
): Promise<void> {
  const [first] = events;
  demand(access, events.every(({ kind }) => kind === 'exported') && first ? 'read-content' : 'triage');
  if (!first) return;
  const stored = events.map((event) => ({ ...event, text: event.text && storable(vault, mask, event.text) }));
  await db().$transaction(async (tx) => {
    await appendEvents(tx, access, vault, row.id, stored);
    await change?.(tx);
  });
  await logAccess(access, first.kind === 'exported' ? 'incident.export' : 'incident.change', row.id, first.kind);
}

export function updateRow(
  tx: Prisma.TransactionClient,
  { row: { projectId, id } }: LoadedIncident,
  data: Prisma.IncidentUpdateManyMutationInput,
): Promise<unknown> {
  return tx.incident.updateMany({ where: { projectId, id }, data });
}
