import * as z from 'zod';
import { type Access, demand } from '@/lib/access/access';
import { db } from '@/lib/db/client';
import { type Page, readCursor, toPage } from '@/lib/db/cursor';
import type { Finding as FindingRow, Prisma } from '@/lib/db/generated/client';
import { describeFinding } from '@/lib/rules/describe';
import { type Facts, SEVERITIES } from '@/lib/rules/types';

export const findingFilterSchema = z.object({
  rule: z.string().optional(),
  severity: z.enum(SEVERITIES).optional(),
  agent: z.string().optional(),
  tool: z.string().optional(),
  alertId: z.string().optional(),
  from: z.coerce.date().optional(),
  to: z.coerce.date().optional(),
  cursor: z.string().optional(),
  limit: z.coerce.number().int().min(1).max(1000).default(100),
});

export type FindingFilter = z.infer<typeof findingFilterSchema>;

/** Names and kinds only, so anyone in the project may read it. */
export interface ListedFinding
  extends Omit<FindingRow, 'projectId' | 'facts' | 'sealedPlaces' | 'isRaised' | 'settleAt'> {
  facts: Facts;
  title: string;
}

export function toListedFinding(finding: FindingRow): ListedFinding {
  const { projectId: _project, sealedPlaces: _places, isRaised: _raised, settleAt: _settle, ...row } = finding;
  const facts = row.facts as Facts;
  return { ...row, facts, title: describeFinding({ rule: row.rule, facts }) };
}

function whereOf(
  access: Access,
  { from, to, cursor: _cursor, limit: _limit, ...names }: FindingFilter,
): Prisma.FindingWhereInput {
  const given = Object.fromEntries(Object.entries(names).filter(([, value]) => value));
  return { ...given, projectId: demand(access, 'read-names'), time: { gte: from, lt: to } };
}

/** Newest first, without the cost of counting them. */
export async function pageOfFindings(access: Access, filter: FindingFilter): Promise<Page<ListedFinding>> {
  const after = readCursor(filter.cursor);
  const older = after && { time: { lte: after.time }, OR: [{ time: { lt: after.time } }, { id: { lt: after.id } }] };
  const rows = await db().finding.findMany({
    where: { ...whereOf(access, filter), AND: older },
    orderBy: [{ time: 'desc' }, { id: 'desc' }],
    take: filter.limit + 1,
  });
  return toPage(rows.map(toListedFinding), filter.limit, (finding) => finding);
}

export async function listFindings(
  access: Access,
  filter: FindingFilter,
): Promise<Page<ListedFinding> & { total: number }> {
  const [page, total] = await Promise.all([
    pageOfFindings(access, filter),
    db().finding.count({ where: whereOf(access, filter) }),
  ]);
  return { ...page, total };
}
