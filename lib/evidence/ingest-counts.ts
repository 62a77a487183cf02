import { pool, type Sql } from '@/lib/db/pool';
import { REJECTION_REASONS } from '@/lib/otlp/limits';
import { singleton } from '@/lib/singleton';

/** Reasons for refusing a whole request. These count requests; the others count records. */
const REFUSAL_REASONS = {
  unreadable: 'the request is not OTLP protobuf or JSON',
  oversized: 'the request is over a size limit',
  unavailable: 'the server was overloaded or its database was down, so the sender was told to retry',
} as const;

export const REJECTION_TEXTS: Record<Rejection, string> = { ...REJECTION_REASONS, ...REFUSAL_REASONS };
export type Rejection = keyof typeof REJECTION_REASONS | keyof typeof REFUSAL_REASONS;

export async function addIngestCount(sql: Sql, projectId: number, outcome: string, count: number): Promise<void> {
  await sql.query(
    `INSERT INTO ingest_counts (project_id, hour, outcome, count, last_at)
     VALUES ($1, date_trunc('hour', now(), 'UTC'), $2, $3, now())
     ON CONFLICT (project_id, hour, outcome)
     DO UPDATE SET count = ingest_counts.count + excluded.count, last_at = excluded.last_at`,
    [projectId, outcome, count],
  );
}

/** Rejections wait in memory: a flood of them must not add to the load, and in an outage they cannot be written. */
const unwritten = singleton('rejections', () => new Map<string, number>());

export function countRejections(projectId: number, rejections: Partial<Record<Rejection, number>>): void {
  for (const [reason, count] of Object.entries(rejections)) {
    const key = `${projectId} ${reason}`;
    unwritten().set(key, (unwritten().get(key) ?? 0) + count);
  }
}

export async function flushRejections(): Promise<void> {
  for (const [key, count] of [...unwritten()]) {
    const [projectId, reason = ''] = key.split(' ');
    await addIngestCount(pool(), Number(projectId), reason, count);
    const remaining = (unwritten().get(key) ?? 0) - count;
    if (remaining > 0) unwritten().set(key, remaining);
    else unwritten().delete(key);
  }
}
