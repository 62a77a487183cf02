import { randomUUID } from 'node:crypto';
import { UserError } from '@/lib/user-error';
import { type IncidentEvent, loadEvents } from './events';
import { type LoadedIncident, replayOf } from './load-incident';
import { storable } from './masking';
import { listOwners } from './owners';
import { fixesOf } from './progress';
import { record, updateRow } from './record';
import { fixesFor } from './replay/fixes';
import { suggestCauses } from './replay/root-cause';
import type { IncidentChange, Review } from './schemas';
import { openTitle, sealTitle } from './title';

const FIX_EVENTS = { open: 'fix-reopened', done: 'fix-done', removed: 'fix-removed' } as const;

export async function changeIncident(incident: LoadedIncident, change: IncidentChange): Promise<void> {
  const { access, vault, row, mask } = incident;
  const { severity, status, ownerId } = change;
  const title = change.title && storable(vault, mask, change.title);
  const events: IncidentEvent[] = [];
  if (title && title !== openTitle(vault, row)) events.push({ kind: 'renamed', text: title });
  if (severity && severity !== row.severity) events.push({ kind: 'rated', severity });
  if (status && status !== row.status) events.push({ kind: 'moved', status });
  if (ownerId !== undefined && ownerId !== row.ownerId) {
    const owner = (await listOwners(access)).find(({ id }) => id === ownerId);
    if (ownerId && !owner) throw new UserError('The owner must be an analyst or an admin of this project.');
    events.push({ kind: 'assigned', owner: owner?.name ?? null });
  }
  const sealedTitle = title ? sealTitle(vault, row.id, title) : undefined;
  await record(incident, events, (tx) => updateRow(tx, incident, { severity, status, ownerId, sealedTitle }));
}

export function addComment(incident: LoadedIncident, text: string): Promise<void> {
  return record(incident, [{ kind: 'commented', text }]);
}

export function addFix(incident: LoadedIncident, text: string): Promise<void> {
  return record(incident, [{ kind: 'fix-added', fix: randomUUID(), text }]);
}

export async function changeFix(incident: LoadedIncident, id: string, state: keyof typeof FIX_EVENTS): Promise<void> {
  const fix = fixesOf(await loadEvents(incident.vault, incident.row.id)).find((one) => one.id === id);
  if (!fix) throw new UserError('The incident has no such fix item.');
  if (state !== (fix.done ? 'done' : 'open')) await record(incident, [{ kind: FIX_EVENTS[state], fix: id }]);
}

/** Settling the root cause adds its fix items, each only once. */
export async function reviewStep(incident: LoadedIncident, review: Review): Promise<void> {
  const { step, verdict, note: text } = review;
  if (step !== 'root-cause') return record(incident, [{ kind: 'reviewed', step, verdict, text }]);
  const { scene } = replayOf(incident, review.session);
  const suggested = suggestCauses(scene);
  const cause = review.cause ?? (verdict === 'confirmed' ? suggested[0]?.id : undefined);
  const fixes = cause ? (suggested.find(({ id }) => id === cause)?.fixes ?? fixesFor(cause, scene, scene.lead)) : [];
  const events = await loadEvents(incident.vault, incident.row.id);
  const known = new Set(events.map((event) => event.kind === 'fix-added' && event.text));
  const added = fixes
    .filter((fix) => !known.has(incident.mask(fix)))
    .map((fix): IncidentEvent => ({ kind: 'fix-added', fix: randomUUID(), text: fix }));
  await record(incident, [{ kind: 'reviewed', step, verdict, text, cause }, ...added], (tx) =>
    updateRow(tx, incident, { cause: cause ?? null }),
  );
}
