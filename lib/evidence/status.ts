import { type Access, demand } from '@/lib/access/access';
import { awaitCommits } from '@/lib/analysis/queue';
import { db } from '@/lib/db/client';
import { REJECTION_TEXTS, type Rejection } from './ingest-counts';

export interface IngestStatus {
  /** Distinct spans, of those analysed so far. */
  spans: number;
  pendingAnalysis: number;
  /** Traces and sessions that broke or overran analysis. */
  setAside: number;
  lastSpanAt: Date | null;
  rejections: { reason: Rejection; text: string; count: number; lastAt: Date }[];
}

export async function ingestStatus(access: Access): Promise<IngestStatus> {
  const projectId = demand(access, 'read-names');
  // Both queues are read first, and at one instant: once they are empty, the counts read after them are complete.
  // An alarm waits for time to pass, and a monitor's job that keeps failing waits for a fix, so neither is pending.
  const [queue] = await db().$queryRaw<[{ pending: number; aside: number }]>`
    SELECT count(set_aside_at)::int AS aside, count(*) FILTER (WHERE set_aside_at IS NULL)::int
      + (SELECT count(*)::int FROM monitor_jobs WHERE project_id = ${projectId} AND minutes <> '{}' AND failures < 3) AS pending
    FROM analysis_jobs WHERE project_id = ${projectId}`;
  if (queue.pending === 0) await awaitCommits(projectId);
  const counts = await db().$queryRaw<{ outcome: Rejection | 'stored'; count: number; lastAt: Date }[]>`
    SELECT outcome, sum(count)::float8 AS count, max(last_at) AS "lastAt"
    FROM ingest_counts WHERE project_id = ${projectId} GROUP BY outcome ORDER BY outcome`;
  const stored = counts.find(({ outcome }) => outcome === 'stored');
  return {
    spans: stored?.count ?? 0,
    pendingAnalysis: queue.pending,
    setAside: queue.aside,
    lastSpanAt: stored?.lastAt ?? null,
    rejections: counts.flatMap(({ outcome, count, lastAt }) =>
      outcome === 'stored' ? [] : { reason: outcome, text: REJECTION_TEXTS[outcome], count, lastAt },
    ),
  };
}
