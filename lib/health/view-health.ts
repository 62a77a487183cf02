import { type Access, can, demand } from '@/lib/access/access';
import { pool } from '@/lib/db/pool';
import { REJECTION_TEXTS, type Rejection } from '@/lib/evidence/ingest-counts';
import type { IngestStatus } from '@/lib/evidence/status';
import { databaseBytes, type QueueHealth, queueHealth } from './queue-health';

const HOURS = 24;

export interface HealthView extends QueueHealth {
  /** New spans in each of the last 24 hours, by arrival. The last hour is still running. */
  hourlySpans: number[];
  /** Over the running hour and the one before it, or since the project began. */
  spansPerMinute: number;
  /** Those of the same 24 hours, so that a sender which was mended stops looking broken. */
  rejections: IngestStatus['rejections'];
  /** Of all projects together, so only an admin is told. */
  databaseBytes?: number;
}

interface HourlyCount {
  outcome: Rejection | 'stored';
  hoursAgo: number;
  count: number;
  lastAt: Date;
}

async function hourlyCounts(projectId: number): Promise<HourlyCount[]> {
  const { rows } = await pool().query<HourlyCount>(
    `SELECT outcome, floor(extract(epoch FROM now() - hour) / 3600)::int AS "hoursAgo", count::float8, last_at AS "lastAt"
     FROM ingest_counts WHERE project_id = $1 AND hour > now() - interval '${HOURS} hours' ORDER BY outcome, hour`,
    [projectId],
  );
  return rows;
}

async function minutesMeasured(projectId: number): Promise<number> {
  const { rows } = await pool().query(
    `SELECT extract(epoch FROM now() - greatest(created_at, date_trunc('hour', now(), 'UTC') - interval '1 hour'))::float8
       AS seconds FROM projects WHERE id = $1`,
    [projectId],
  );
  return Math.max(1, rows[0].seconds / 60);
}

export async function viewHealth(access: Access): Promise<HealthView> {
  const projectId = demand(access, 'read-names');
  const [[queue], counts, minutes, bytes] = await Promise.all([
    queueHealth(projectId),
    hourlyCounts(projectId),
    minutesMeasured(projectId),
    can(access, 'administer') ? databaseBytes() : undefined,
  ]);
  const hourlySpans: number[] = Array(HOURS).fill(0);
  const rejections = new Map<Rejection, HealthView['rejections'][number]>();
  for (const { outcome: reason, hoursAgo, count, lastAt } of counts) {
    if (reason === 'stored') hourlySpans[HOURS - 1 - hoursAgo] = count;
    else {
      const earlier = rejections.get(reason)?.count ?? 0;
      rejections.set(reason, { reason, text: REJECTION_TEXTS[reason], count: earlier + count, lastAt });
    }
  }
  return {
    ...(queue as QueueHealth),
    hourlySpans,
    spansPerMinute: hourlySpans.slice(-2).reduce((sum, count) => sum + count) / minutes,
    rejections: [...rejections.values()],
    databaseBytes: bytes,
  };
}
