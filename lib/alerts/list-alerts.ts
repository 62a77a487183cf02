import * as z from 'zod';
import { type Access, demand } from '@/lib/access/access';
import { db } from '@/lib/db/client';
import type { Page } from '@/lib/db/cursor';
import type { Alert, Prisma } from '@/lib/db/generated/client';
import { AlertStatus } from '@/lib/db/generated/enums';
import { ruleById } from '@/lib/rules/catalogue';
import { describeFinding } from '@/lib/rules/describe';
import type { Facts } from '@/lib/rules/types';
import { keyset, listParams, type SortKey } from '@/lib/views/keyset';
import { parsePeriod } from '@/lib/views/period';
import { type Tally, trendOf } from './tally';

export const alertFilterSchema = z.object({
  status: z.enum({ ...AlertStatus, all: 'all' } as const).catch('open'),
  severity: listParams.severity,
  rule: listParams.name,
  agent: listParams.name,
  tool: listParams.name,
  assignee: listParams.name,
  period: listParams.name,
  sort: z.enum(['lastSeenAt', 'severity', 'count']).catch('lastSeenAt'),
  order: listParams.order,
  cursor: listParams.name,
});

/** For the API, which refuses a value that a page would ignore. */
export const alertQuerySchema = alertFilterSchema.extend({
  status: alertFilterSchema.shape.status.unwrap().default('open'),
  severity: listParams.severity.unwrap(),
  sort: alertFilterSchema.shape.sort.unwrap().default('lastSeenAt'),
  order: listParams.order.unwrap().default('desc'),
  limit: z.coerce.number().int().min(1).max(1000).default(100),
});

export type AlertFilter = z.infer<typeof alertFilterSchema>;

/** Names and kinds only, so anyone in the project may read it. */
export interface AlertRow extends Omit<Alert, 'projectId' | 'facts' | 'tally' | 'memory' | 'dueAt'> {
  /** Findings in each six hours of the last seven days, oldest first. */
  trend: number[];
  snoozedUntil: Date | null;
  title: string;
  sentence: string;
}

export const PAGE_SIZE = 50;

const NEWEST: SortKey[] = [
  ['lastSeenAt', 'time'],
  ['id', 'id'],
];
export const SORTS: Record<AlertFilter['sort'], SortKey[]> = {
  lastSeenAt: NEWEST,
  severity: [['severity', 'severity'], ...NEWEST],
  count: [['count', 'count'], ...NEWEST],
};

function toAlertRow({ projectId: _project, memory: _memory, facts, tally, dueAt, ...alert }: Alert): AlertRow {
  const { rule } = alert;
  return {
    ...alert,
    trend: trendOf(tally as Tally, new Date()),
    snoozedUntil: alert.status === 'snoozed' ? dueAt : null,
    title: ruleById(rule)?.title ?? rule,
    sentence: describeFinding({ rule, facts: facts as Facts }),
  };
}

/** An alert whose findings have all been withdrawn is not listed. */
const standing = (access: Access): { projectId: number; count: { gt: 0 } } => ({
  projectId: demand(access, 'read-names'),
  count: { gt: 0 },
});

export function alertsMatching(access: Access, filter: AlertFilter): Prisma.AlertWhereInput {
  const { status, severity, rule, agent, tool, assignee } = filter;
  const { from, to } = parsePeriod(filter.period);
  return {
    ...standing(access),
    status: status === 'all' ? undefined : status,
    severity,
    rule,
    agent,
    tool,
    assignee: assignee === 'nobody' ? null : assignee,
    lastSeenAt: { gte: from },
    firstSeenAt: { lte: to },
  };
}

export async function listAlerts(
  access: Access,
  filter: AlertFilter,
  limit = PAGE_SIZE,
): Promise<Page<AlertRow> & { total: number }> {
  const where = alertsMatching(access, filter);
  const { after, orderBy, page } = keyset(SORTS[filter.sort], filter.order, filter.cursor);
  const [rows, total] = await Promise.all([
    db().alert.findMany({ where: { ...where, AND: after }, orderBy, take: limit + 1 }),
    db().alert.count({ where }),
  ]);
  return { ...page(rows.map(toAlertRow), limit), total };
}

export async function findAlert(access: Access, id: string): Promise<AlertRow | undefined> {
  const alert = await db().alert.findFirst({ where: { projectId: demand(access, 'read-names'), id } });
  return alert ? toAlertRow(alert) : undefined;
}

/** The values that a filter can offer. */
export async function listAlertNames(access: Access, by: 'rule' | 'agent' | 'tool'): Promise<string[]> {
  const groups = await db().alert.groupBy({ by: [by], where: standing(access) });
  return groups
    .map((group) => group[by])
    .filter(Boolean)
    .sort()
    .slice(0, 200);
}
