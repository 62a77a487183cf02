import * as z from 'zod';
import { type Access, demand } from '@/lib/access/access';
import { db } from '@/lib/db/client';
import type { Page } from '@/lib/db/cursor';
import type { Prisma, Session } from '@/lib/db/generated/client';
import { pool } from '@/lib/db/pool';
import { sessionKeyOf, vaultOf } from '@/lib/keys/vault';
import { familyOf } from '@/lib/retention/closed-sessions';
import { currentConfig } from '@/lib/tuning/current-config';
import { keyset, listParams, type SortKey } from '@/lib/views/keyset';
import { parsePeriod } from '@/lib/views/period';
import { type SessionSummary, summaryOpener } from './summary';

export const sessionFilterSchema = z.object({
  /** From `digestId`. */
  id: listParams.name,
  agent: listParams.name,
  severity: listParams.severity,
  show: z.enum(['findings', 'failures', 'gaps']).optional().catch(undefined),
  period: listParams.name,
  sort: z.enum(['endedAt', 'findingCount', 'turnCount', 'callCount']).catch('endedAt'),
  order: listParams.order,
  cursor: listParams.name,
});

export type SessionFilter = z.infer<typeof sessionFilterSchema>;

export type SessionRow = Omit<Session, 'projectId' | 'userKey' | 'sealedSummary'> & SessionSummary;

const SHOWN = {
  findings: { findingCount: { gt: 0 } },
  failures: { failureCount: { gt: 0 } },
  gaps: { hasGaps: true },
} satisfies Record<string, Prisma.SessionWhereInput>;

const NEWEST: SortKey[] = [
  ['endedAt', 'time'],
  ['key', 'id'],
];

/** Stands for a session id or a user id in a URL, since either may be an e-mail address. */
export async function digestId(access: Access, id: string): Promise<string> {
  const vault = await vaultOf(demand(access, 'read-content'));
  return `${sessionKeyOf(vault, id)}-${vault.digest('user', id)}`;
}

export async function listSessions(
  access: Access,
  filter: SessionFilter,
  limit = 50,
): Promise<Page<SessionRow> & { total: number }> {
  const projectId = demand(access, 'read-content');
  const { id, agent, severity, show, sort } = filter;
  const { from, to } = parsePeriod(filter.period);
  const [key = '', userKey = ''] = id?.split('-') ?? [];
  const where = {
    projectId,
    agent,
    severity,
    endedAt: { gte: from, lte: to },
    ...(show && SHOWN[show]),
    ...(id && { OR: [{ key: { startsWith: familyOf(key) } }, { userKey }] }),
  };
  const { after, orderBy, page } = keyset(
    sort === 'endedAt' ? NEWEST : [[sort, 'count'], ...NEWEST],
    filter.order,
    filter.cursor,
  );
  const vault = await vaultOf(projectId);
  const [rows, total, config] = await Promise.all([
    db().session.findMany({
      where: { ...where, AND: after },
      omit: { projectId: true, userKey: true },
      orderBy,
      take: limit + 1,
    }),
    db().session.count({ where }),
    currentConfig(pool(), vault),
  ]);
  const open = summaryOpener(vault, config);
  return {
    ...page(
      rows.map(({ sealedSummary, ...row }) => ({ ...row, ...open(row.key, sealedSummary) })),
      limit,
    ),
    total,
  };
}

export async function listSessionAgents(access: Access): Promise<string[]> {
  const where = { projectId: demand(access, 'read-names') };
  const groups = await db().session.groupBy({ by: 'agent', where, orderBy: { agent: 'asc' }, take: 200 });
  return groups.map(({ agent }) => agent).filter(Boolean);
}
