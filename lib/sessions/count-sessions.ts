import { type Access, demand } from '@/lib/access/access';
import { db } from '@/lib/db/client';
import type { Period } from '@/lib/views/period';

export interface SessionCounts {
  total: number;
  withFindings: number;
  withGaps: number;
}

export async function countSessions(access: Access, { from, to }: Period): Promise<SessionCounts> {
  const groups = await db().session.groupBy({
    by: 'hasGaps',
    where: { projectId: demand(access, 'read-names'), endedAt: { gte: from, lte: to } },
    _count: { _all: true, severity: true },
  });
  return {
    total: groups.reduce((sum, { _count }) => sum + _count._all, 0),
    withFindings: groups.reduce((sum, { _count }) => sum + _count.severity, 0),
    withGaps: groups.find(({ hasGaps }) => hasGaps)?._count._all ?? 0,
  };
}
