import { insertRows } from '@/lib/db/bulk';
import { pool, type Sql } from '@/lib/db/pool';

export interface Job {
  id: string;
  projectId: number;
  traceId: string | null;
  sessionKey: string | null;
  bytes: number;
  quiet: boolean;
  failures: number;
}

const MAX_BATCH_JOBS = 200;
const MAX_BATCH_BYTES = 12 * 2 ** 20;
const MAX_FAILURES = 3;

/**
 * Locks the next jobs of one project until the transaction ends, so those of a killed worker are free again at once.
 * Live traffic goes first. A job whose batch has failed goes alone, to find the one at fault.
 */
export async function claimJobs(sql: Sql): Promise<Job[]> {
  const { rows } = await sql.query<Job>(
    `SELECT id, project_id AS "projectId", trace_id AS "traceId", session_key AS "sessionKey", bytes, quiet, failures
     FROM analysis_jobs WHERE set_aside_at IS NULL ORDER BY quiet, id LIMIT ${MAX_BATCH_JOBS} FOR UPDATE SKIP LOCKED`,
  );
  const [first, ...others] = rows;
  if (!first) return [];
  if (first.failures > 0) return [first];
  const batch = [first];
  let bytes = first.bytes;
  for (const job of others) {
    if (job.projectId !== first.projectId || job.quiet !== first.quiet || job.failures > 0) continue;
    bytes += job.bytes;
    if (bytes > MAX_BATCH_BYTES) break;
    batch.push(job);
  }
  return batch;
}

/** Returns the ids that no other transaction holds. It never waits, so workers cannot deadlock or stall each other. */
export async function tryLock(sql: Sql, projectId: number, ids: Iterable<string>): Promise<Set<string>> {
  const { rows } = await sql.query<{ id: string }>(
    'SELECT id FROM unnest($2::text[]) id WHERE pg_try_advisory_xact_lock($1, hashtext(id))',
    [projectId, [...new Set(ids)]],
  );
  return new Set(rows.map(({ id }) => id));
}

export async function finishJobs(sql: Sql, jobs: Job[]): Promise<void> {
  await sql.query('DELETE FROM analysis_jobs WHERE id = ANY($1)', [jobs.map(({ id }) => id)]);
}

export function enqueueSessions(
  sql: Sql,
  { projectId, quiet, failures }: Pick<Job, 'projectId' | 'quiet' | 'failures'>,
  sessionKeys: string[],
): Promise<void> {
  const rows = sessionKeys.map((key) => ({ project_id: projectId, session_key: key, quiet, failures }));
  return insertRows(sql, 'analysis_jobs', rows);
}

export async function sessionsSetAside(sql: Sql, projectId: number): Promise<Set<string>> {
  const { rows } = await sql.query<{ key: string }>(
    'SELECT session_key AS key FROM analysis_jobs WHERE project_id = $1 AND set_aside_at IS NOT NULL',
    [projectId],
  );
  return new Set(rows.map(({ key }) => key));
}

export async function recordFailure(jobIds: string[]): Promise<void> {
  await pool().query(
    `UPDATE analysis_jobs SET failures = failures + 1, set_aside_at = CASE WHEN failures + 1 >= $2 THEN now() END
     WHERE id = ANY($1)`,
    [jobIds, MAX_FAILURES],
  );
}

/** One more try at each start, as a new version may cope. */
export async function retrySetAside(): Promise<void> {
  await pool().query('UPDATE analysis_jobs SET set_aside_at = NULL WHERE set_aside_at IS NOT NULL');
}
