import type { Access } from '@/lib/access/access';
import type { OpenSession } from '@/lib/analysis/open-session';
import { db } from '@/lib/db/client';
import type { Facts, Severity } from '@/lib/rules/types';
import { UserError } from '@/lib/user-error';
import type { LoadedIncident } from './load-incident';
import { requireAlert, requireSession } from './origin';
import { record, updateRow } from './record';
import type { Focus, Snapshot } from './replay/types';
import type { IncidentLink } from './schemas';
import { sealSnapshot, takeSnapshot } from './snapshot';
import { openTitle, sealTitle } from './title';

/** Every linked session is read to mask what people write. */
export const MAX_SESSIONS = 20;
export const MAX_ALERTS = 50;

export type AlertOutline = { rule: string; severity: Severity; facts: Facts };

export async function alertLinksOf(
  { project }: Access,
  ids: (string | undefined)[],
): Promise<{ alertId: string; outline: AlertOutline }[]> {
  const wanted = [...new Set(ids.filter((id) => id !== undefined))].slice(0, MAX_ALERTS);
  const alerts = await db().alert.findMany({ where: { projectId: project.id, id: { in: wanted } } });
  return alerts.map(({ id, rule, severity, facts }) => ({
    alertId: id,
    outline: { rule, severity, facts: facts as Facts },
  }));
}

export function snapshotOfSession(access: Access, opened: OpenSession, focus: Focus): Promise<Snapshot> {
  const { session, config, findings } = opened;
  const called = session.steps.flatMap((step) => (step.kind === 'tool_call' ? step.tool : []));
  return takeSnapshot(access, { agent: session.agent, config, findings, called }, focus);
}

async function linkAlert(incident: LoadedIncident, alertId: string): Promise<void> {
  const { access, row, alerts } = incident;
  await requireAlert(access, alertId);
  if (alerts.some((link) => link.alertId === alertId)) return;
  if (alerts.length >= MAX_ALERTS) throw new UserError(`An incident holds at most ${MAX_ALERTS} alerts.`);
  const data = (await alertLinksOf(access, [alertId])).map((link) => ({
    ...link,
    projectId: row.projectId,
    incidentId: row.id,
  }));
  await record(incident, [{ kind: 'linked', what: 'alert', id: alertId }], (tx) =>
    tx.incidentAlert.createMany({ data, skipDuplicates: true }),
  );
}

async function linkSession(incident: LoadedIncident, idOrKey: string): Promise<void> {
  const { access, vault, row, sessions } = incident;
  const opened = await requireSession(access, idOrKey);
  if (sessions.some(({ key }) => key === opened.key)) return;
  if (sessions.length >= MAX_SESSIONS) throw new UserError(`An incident holds at most ${MAX_SESSIONS} sessions.`);
  const findingId = opened.findings.find(({ alertId }) => alertId === row.alertId)?.id;
  const sealedSnapshot = sealSnapshot(
    vault,
    row.id,
    opened.key,
    await snapshotOfSession(access, opened, { findingId }),
  );
  await record(incident, [{ kind: 'linked', what: 'session', id: opened.key }], async (tx) => {
    const data = { projectId: row.projectId, incidentId: row.id, sessionKey: opened.key, sealedSnapshot };
    await tx.incidentSession.createMany({ data, skipDuplicates: true });
    // The list shows titles without reading any session.
    await updateRow(tx, incident, { sealedTitle: sealTitle(vault, row.id, opened.mask(openTitle(vault, row))) });
  });
}

export function link(incident: LoadedIncident, { alertId, sessionId = '' }: IncidentLink): Promise<void> {
  return alertId ? linkAlert(incident, alertId) : linkSession(incident, sessionId);
}

/** Unlinking a session also ends its protection from retention. */
export async function unlink(incident: LoadedIncident, id: string): Promise<void> {
  const where = { projectId: incident.row.projectId, incidentId: incident.row.id };
  if (incident.alerts.some(({ alertId }) => alertId === id)) {
    return record(incident, [{ kind: 'unlinked', what: 'alert', id }], (tx) =>
      tx.incidentAlert.deleteMany({ where: { ...where, alertId: id } }),
    );
  }
  if (!incident.sessions.some(({ key }) => key === id)) throw new UserError('The incident has no such link.');
  if (incident.sessions.length === 1) throw new UserError('The replay needs this session. Link another one first.');
  return record(incident, [{ kind: 'unlinked', what: 'session', id }], (tx) =>
    tx.incidentSession.deleteMany({ where: { ...where, sessionKey: id } }),
  );
}
