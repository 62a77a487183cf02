import * as z from 'zod';
import { type Access, demand } from '@/lib/access/access';
import { db } from '@/lib/db/client';
import type { Page } from '@/lib/db/cursor';
import type { Incident } from '@/lib/db/generated/client';
import { pool } from '@/lib/db/pool';
import { vaultOf } from '@/lib/keys/vault';
import type { Severity } from '@/lib/rules/types';
import type { Masked } from '@/lib/sensitive/mask';
import { currentConfig } from '@/lib/tuning/current-config';
import { keyset, listParams, type SortKey } from '@/lib/views/keyset';
import { maskerOfAll } from './masking';
import { type CauseId, INCIDENT_STATUSES, type IncidentStatus } from './names';
import { listOwners, type Owner } from './owners';
import { openTitle } from './title';

export const incidentFilterSchema = z.object({
  status: z.enum(INCIDENT_STATUSES).optional().catch(undefined),
  severity: listParams.severity,
  agent: listParams.name,
  owner: listParams.name,
  alertId: listParams.name,
  sort: z.enum(['number', 'severity', 'updatedAt']).catch('number'),
  order: listParams.order,
  cursor: z.string().optional(),
});

export interface IncidentRow {
  id: string;
  number: number;
  title: Masked;
  agent: string;
  severity: Severity;
  status: IncidentStatus;
  owner: Owner | null;
  cause: CauseId | null;
  createdAt: Date;
  updatedAt: Date;
}

const PAGE_SIZE = 50;
const NEWEST: SortKey = ['number', 'count'];
const SORTS: Record<z.infer<typeof incidentFilterSchema>['sort'], SortKey[]> = {
  number: [NEWEST],
  severity: [['severity', 'severity'], NEWEST],
  updatedAt: [['updatedAt', 'time'], NEWEST],
};

export function toIncidentRow(row: Incident, title: Masked, owners: Owner[]): IncidentRow {
  const { id, number, agent, severity, status, createdAt, updatedAt } = row;
  const owner = owners.find((one) => one.id === row.ownerId) ?? null;
  return {
    id,
    number,
    title,
    agent,
    severity,
    status,
    owner,
    cause: row.cause as CauseId | null,
    createdAt,
    updatedAt,
  };
}

export type Subject = { alertId: string } | { sessionKey: string };

/** The latest few that an alert or a session is linked to. */
export async function incidentsAbout(
  access: Access,
  subject: Subject,
): Promise<Pick<Incident, 'id' | 'number' | 'status'>[]> {
  const linked = 'alertId' in subject ? { alerts: { some: subject } } : { sessions: { some: subject } };
  return db().incident.findMany({
    where: { projectId: demand(access, 'read-content'), ...linked },
    select: { id: true, number: true, status: true },
    orderBy: { number: 'desc' },
    take: 2,
  });
}

export async function listIncidentAgents(access: Access): Promise<string[]> {
  const where = { projectId: demand(access, 'read-content') };
  const groups = await db().incident.groupBy({ by: 'agent', where, orderBy: { agent: 'asc' }, take: 200 });
  return groups.map(({ agent }) => agent).filter(Boolean);
}

export async function listIncidents(
  access: Access,
  { status, severity, agent, owner, alertId, sort, order, cursor }: z.infer<typeof incidentFilterSchema>,
): Promise<Page<IncidentRow> & { total: number }> {
  const projectId = demand(access, 'read-content');
  const vault = await vaultOf(projectId);
  const alerts = alertId ? { some: { alertId } } : undefined;
  const where = { projectId, status, severity, agent, ownerId: owner, alerts };
  const { after, orderBy, page } = keyset(SORTS[sort], order, cursor);
  const [rows, total, owners, config] = await Promise.all([
    db().incident.findMany({ where: { ...where, AND: after }, orderBy, take: PAGE_SIZE + 1 }),
    db().incident.count({ where }),
    listOwners(access),
    currentConfig(pool(), vault),
  ]);
  const mask = maskerOfAll(config, []);
  const { items, nextCursor } = page(rows, PAGE_SIZE);
  return { items: items.map((row) => toIncidentRow(row, mask(openTitle(vault, row)), owners)), nextCursor, total };
}
