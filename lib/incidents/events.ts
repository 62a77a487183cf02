import type { Access } from '@/lib/access/access';
import { db } from '@/lib/db/client';
import type { Prisma } from '@/lib/db/generated/client';
import type { Vault } from '@/lib/keys/vault';
import type { Severity } from '@/lib/rules/types';
import { UserError } from '@/lib/user-error';
import type { CauseId, IncidentStatus, StepId } from './names';

export const MAX_EVENTS = 2000;

/** Stored, so every later release must read these shapes. What a person wrote is always in `text`. */
export type IncidentEvent = { text?: string } & (
  | { kind: 'opened'; from: 'alert' | 'session' | 'fragment' | 'outside' }
  | { kind: 'renamed' | 'commented' }
  | { kind: 'assigned'; owner: string | null }
  | { kind: 'rated'; severity: Severity }
  | { kind: 'moved'; status: IncidentStatus }
  | { kind: 'linked' | 'unlinked'; what: 'alert' | 'session'; id: string }
  | { kind: 'reviewed'; step: StepId; verdict: 'confirmed' | 'corrected'; cause?: CauseId }
  | { kind: 'fix-added' | 'fix-done' | 'fix-reopened' | 'fix-removed'; fix: string }
  | { kind: 'policy-applied'; tool: string; version: number }
  | { kind: 'exported'; format: 'markdown' | 'json' | 'print' | 'case' }
);

export type TimedEvent = IncidentEvent & { position: number; time: Date; actor: string };

const placeOf = (incidentId: string, position: number): string => `incident-event/${incidentId}/${position}`;

/** Updating the incident first takes its lock, so positions never collide. */
export async function appendEvents(
  tx: Prisma.TransactionClient,
  { actor }: Access,
  vault: Vault,
  incidentId: string,
  events: IncidentEvent[],
): Promise<void> {
  const { projectId } = vault;
  await tx.incident.updateMany({ where: { projectId, id: incidentId }, data: { updatedAt: new Date() } });
  const first = await tx.incidentEvent.count({ where: { projectId, incidentId } });
  // A full timeline must not stop anyone from resolving the incident or exporting it.
  if (first + events.length > MAX_EVENTS && events.some(({ text }) => text)) {
    throw new UserError(`An incident's timeline takes no more text after ${MAX_EVENTS} entries.`);
  }
  await tx.incidentEvent.createMany({
    data: events.map((event, at) => ({
      projectId,
      incidentId,
      position: first + at,
      actor: actor.name,
      sealed: vault.sealJson(placeOf(incidentId, first + at), event),
    })),
  });
}

/** Oldest first. */
export async function loadEvents(vault: Vault, incidentId: string): Promise<TimedEvent[]> {
  const rows = await db().incidentEvent.findMany({
    where: { projectId: vault.projectId, incidentId },
    orderBy: { position: 'asc' },
  });
  return rows.map(({ position, time, actor, sealed }) => ({
    ...vault.openJson<IncidentEvent>(placeOf(incidentId, position), sealed),
    position,
    time,
    actor,
  }));
}
