import { type Access, demand } from '@/lib/access/access';
import { type OpenSession, openSession } from '@/lib/analysis/open-session';
import { db } from '@/lib/db/client';
import type { Incident, IncidentAlert } from '@/lib/db/generated/client';
import { pool } from '@/lib/db/pool';
import { type Vault, vaultOf } from '@/lib/keys/vault';
import { createLineage } from '@/lib/lineage/lineage';
import type { RulesConfig } from '@/lib/rules/config';
import { currentConfig } from '@/lib/tuning/current-config';
import type { Mask, ViewedSession } from '@/lib/views/session/types';
import { emptySession, maskerFor, maskerOfAll } from './masking';
import { sceneOf } from './replay/scene';
import type { Scene, Snapshot } from './replay/types';
import { openSnapshot } from './snapshot';

interface LinkedSession {
  key: string;
  snapshot: Snapshot;
  /** Absent once its content is gone. */
  opened?: OpenSession;
}

/** Unmasked. Its text leaves the server only through `mask`. */
export interface LoadedIncident {
  access: Access;
  vault: Vault;
  row: Incident;
  alerts: IncidentAlert[];
  /** In the order of linking. */
  sessions: LinkedSession[];
  /** The configuration now in force. */
  config: RulesConfig;
  mask: Mask;
}

export interface Replayed {
  /** Absent when the incident has no session whose content is stored. */
  key?: string;
  scene: Scene;
  viewed: ViewedSession;
}

export async function loadIncident(access: Access, id: string): Promise<LoadedIncident | undefined> {
  const projectId = demand(access, 'read-content');
  if (!/^[0-9a-f-]{36}$/.test(id)) return undefined;
  const vault = await vaultOf(projectId);
  const byLinking = { orderBy: { linkedAt: 'asc' } } as const;
  const [found, config] = await Promise.all([
    db().incident.findUnique({
      where: { projectId_id: { projectId, id } },
      include: { sessions: byLinking, alerts: { orderBy: [{ linkedAt: 'asc' }, { alertId: 'asc' }] } },
    }),
    currentConfig(pool(), vault),
  ]);
  if (!found) return undefined;
  const { sessions: links, alerts, ...row } = found;
  const sessions: LinkedSession[] = [];
  for (const { sessionKey: key, sealedSnapshot } of links) {
    sessions.push({
      key,
      snapshot: openSnapshot(vault, id, key, sealedSnapshot),
      opened: await openSession(access, key),
    });
  }
  const mask = maskerOfAll(
    config,
    sessions.flatMap(({ opened, snapshot }) => (opened ? maskerFor(opened, snapshot.focus) : [])),
  );
  return { access, vault, row, alerts, sessions, config, mask };
}

function snapshotFor({ vault, row, config }: LoadedIncident, link?: LinkedSession): Snapshot {
  if (link) return link.snapshot;
  if (row.sealedSnapshot) return openSnapshot(vault, row.id, '', row.sealedSnapshot);
  return { version: 1, agent: row.agent, focus: {}, config, findings: [], tools: [] };
}

/** The session with this key, or else the first that was linked, as it stood with its frozen findings and policy. */
export function replayOf(incident: LoadedIncident, sessionKey?: string): Replayed {
  const { sessions, mask } = incident;
  const link = sessions.find(({ key }) => key === sessionKey) ?? sessions.find(({ opened }) => opened) ?? sessions[0];
  const snapshot = snapshotFor(incident, link);
  const session = link?.opened?.session ?? emptySession(snapshot.agent);
  const lineage = link?.opened?.lineage ?? createLineage(session);
  return {
    key: link?.opened?.key,
    scene: sceneOf({ session, lineage, snapshot }),
    viewed: { session, lineage, findings: snapshot.findings, mask },
  };
}
