import type { Access } from '@/lib/access/access';
import { type AlertRow, findAlert } from '@/lib/alerts/list-alerts';
import { type ListedFinding, listFindings, toListedFinding } from '@/lib/alerts/list-findings';
import { type OpenSession, openSession, openSessionById } from '@/lib/analysis/open-session';
import { db } from '@/lib/db/client';
import { findKnownValues } from '@/lib/sensitive/known-values';
import { UserError } from '@/lib/user-error';
import { resolve, selectionOf } from '@/lib/views/session/selection';
import { isSink } from '@/lib/views/session/steps';
import type { Selection } from '@/lib/views/session/types';
import type { NewIncident } from './schemas';

/** How far back an alert is searched for a finding whose session is still stored. */
const FINDINGS_TRIED = 20;

/** What an incident is opened from. */
export interface Origin {
  opened?: OpenSession;
  alert?: AlertRow;
  finding?: ListedFinding;
}

export async function requireSession(access: Access, idOrKey: string): Promise<OpenSession> {
  const opened = await openSessionById(access, idOrKey);
  if (!opened) throw new UserError('There is no such session, or its content is no longer stored.');
  return opened;
}

export async function requireAlert(access: Access, id: string): Promise<AlertRow> {
  const alert = await findAlert(access, id);
  if (!alert) throw new UserError('There is no such alert.');
  return alert;
}

async function candidates(access: Access, alertId: string, id?: string): Promise<ListedFinding[]> {
  if (!id) return (await listFindings(access, { alertId, limit: FINDINGS_TRIED })).items;
  const row = await db().finding.findFirst({ where: { projectId: access.project.id, alertId, id } });
  if (!row) throw new UserError('The alert has no such finding.');
  return [toListedFinding(row)];
}

export async function findOrigin(access: Access, input: NewIncident): Promise<Origin> {
  const { alertId, findingId } = input;
  const session = input.sessionKey ?? input.sessionId;
  const alert = alertId ? await requireAlert(access, alertId) : undefined;
  if (session) {
    const opened = await requireSession(access, session);
    const finding = opened.findings.find((one) => (findingId ? one.id === findingId : one.alertId === alertId));
    return { opened, alert, finding };
  }
  const findings = await candidates(access, alertId ?? '', findingId);
  for (const finding of findings) {
    const opened = await openSession(access, finding.sessionKey);
    if (opened) return { opened, alert, finding };
  }
  return { alert, finding: findings[0] };
}

/** The first place where the session sent a value out, or else where it first saw it. */
export function locateValue(opened: OpenSession, value: string): Selection {
  const find = findKnownValues([value]);
  const { steps } = opened.session;
  for (const step of [...steps.filter((one) => isSink({ step: one })), ...steps]) {
    for (const field of opened.lineage.fieldsOf(step)) {
      // Search also finds part of a word, which is no copy of a value.
      const start = field.text.toLowerCase().indexOf(value.toLowerCase());
      const copy = find(field.text)[0] ?? (start < 0 ? undefined : { start, end: start + value.length });
      if (copy) return selectionOf(opened, { field, start: copy.start, end: copy.end });
    }
  }
  throw new UserError('The session does not hold that value.');
}

/** By an address that is free of content, whatever the caller wrote. */
export function checkSelection(opened: OpenSession, selection: Selection): Selection {
  const range = resolve(opened, selection);
  if (!range) throw new UserError('The selection points at nothing in this session.');
  return selectionOf(opened, range);
}
