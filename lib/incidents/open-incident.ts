import { randomUUID } from 'node:crypto';
import { type Access, demand } from '@/lib/access/access';
import { logAccess } from '@/lib/access/log-access';
import { db } from '@/lib/db/client';
import { pool } from '@/lib/db/pool';
import { secretDigest, vaultOf } from '@/lib/keys/vault';
import { createLineage } from '@/lib/lineage/lineage';
import { describeFinding } from '@/lib/rules/describe';
import { plainLabel } from '@/lib/sensitive/plain-name';
import { redactCredentials } from '@/lib/sensitive/redact';
import { currentConfig } from '@/lib/tuning/current-config';
import { appendEvents } from './events';
import { alertLinksOf, snapshotOfSession } from './links';
import { emptySession, maskerFor, maskerOfAll, storable } from './masking';
import { checkSelection, findOrigin, locateValue, type Origin } from './origin';
import { sceneOf } from './replay/scene';
import type { Focus, Trail } from './replay/types';
import { placeName } from './replay/wording';
import { type NewIncident, newIncidentSchema } from './schemas';
import { sealSnapshot, takeSnapshot } from './snapshot';
import { sealTitle } from './title';

export interface OpenedIncident {
  id: string;
  number: number;
  /** False when the alert already had an unresolved incident about the same session, which is then the answer. */
  created: boolean;
}

const LONGEST_TITLE = 200;

function titleOf(agent: string, lead: Trail | undefined, { seenOutside }: Focus): string {
  if (lead?.finding) return describeFinding(lead.finding).replace(/\.$/, '').slice(0, LONGEST_TITLE);
  if (seenOutside) return `Data from a session of ${agent} was seen outside`;
  if (lead?.source && lead.sink) return `Text from ${placeName(lead.source)} reached ${placeName(lead.sink)}`;
  return `Review of a session of ${agent}`;
}

async function existingFor(projectId: number, { alert, opened }: Origin): Promise<OpenedIncident | undefined> {
  if (!alert) return undefined;
  const sessions = opened && { some: { sessionKey: opened.key } };
  const found = await db().incident.findFirst({
    where: { projectId, alertId: alert.id, status: { not: 'resolved' }, sessions },
    select: { id: true, number: true },
  });
  return found ? { ...found, created: false } : undefined;
}

/** From an alert, a session, a selected fragment, or a value that was seen outside. */
export async function openIncident(access: Access, given: NewIncident): Promise<OpenedIncident> {
  const projectId = demand(access, 'triage');
  const input = newIncidentSchema.parse(given);
  const vault = await vaultOf(projectId);
  const origin = await findOrigin(access, input);
  const existing = await existingFor(projectId, origin);
  if (existing) return existing;

  const { opened, alert, finding } = origin;
  const value = input.value && redactCredentials(input.value, secretDigest(vault));
  const selection =
    opened &&
    (input.selection ? checkSelection(opened, input.selection) : value ? locateValue(opened, value) : undefined);
  const focus: Focus = { findingId: finding?.id, selection, seenOutside: input.seenOutside };
  const session = opened?.session ?? emptySession(alert?.agent ?? '');
  const { agent } = session;
  const config = opened?.config ?? (await currentConfig(pool(), vault));
  const snapshot = opened
    ? await snapshotOfSession(access, opened, focus)
    : await takeSnapshot(access, { agent, config, findings: finding ? [finding] : [], called: [] }, focus);
  const { lead } = sceneOf({ session, lineage: opened?.lineage ?? createLineage(session), snapshot });
  const title = storable(
    vault,
    maskerOfAll(config, opened ? [maskerFor(opened, focus)] : []),
    input.title ?? titleOf(agent, lead, focus),
  );
  const alerts = await alertLinksOf(access, [alert?.id, ...(opened?.findings ?? []).map((one) => one.alertId)]);

  const id = randomUUID();
  const sealedSnapshot = sealSnapshot(vault, id, opened?.key ?? '', snapshot);
  const number = await db().$transaction(async (tx) => {
    await tx.$executeRaw`SELECT FROM projects WHERE id = ${projectId} FOR NO KEY UPDATE`;
    const { _max } = await tx.incident.aggregate({ where: { projectId }, _max: { number: true } });
    const incident = await tx.incident.create({
      data: {
        projectId,
        id,
        number: (_max.number ?? 0) + 1,
        agent: plainLabel(agent),
        severity: lead?.finding?.severity ?? (focus.seenOutside ? 'high' : 'medium'),
        ownerId: access.actor.kind === 'user' ? access.actor.id : null,
        alertId: alert?.id,
        sealedTitle: sealTitle(vault, id, title),
        sealedSnapshot: opened ? null : sealedSnapshot,
        sessions: opened && { create: { sessionKey: opened.key, sealedSnapshot } },
        alerts: { createMany: { data: alerts } },
      },
    });
    const from = focus.seenOutside ? 'outside' : alert ? 'alert' : selection ? 'fragment' : 'session';
    await appendEvents(tx, access, vault, id, [{ kind: 'opened', from }]);
    return incident.number;
  });
  await logAccess(access, 'incident.open', id);
  return { id, number, created: true };
}
