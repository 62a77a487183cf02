import { insertRows } from '@/lib/db/bulk';
import { pool, type Sql } from '@/lib/db/pool';

export interface Job {
  id: string;
  projectId: number;
  traceId: string | null;
  sessionKey: string | null;
  /** The digest of the evidence that must be read before the job is done. */
  awaited: string | null;
  bytes: number;
  quiet: boolean;
  failures: number;
}

const MAX_BATCH_JOBS = 200;
const MAX_BATCH_BYTES = 12 * 2 ** 20;

/** With the project's id added, the key of a lock. */
const COMMITTING = 7 * 2 ** 32;

// Citus commits the queue a moment before the shards, or a minute before if a node fails in between. So a job may
// show before its evidence does. Its wait has an end, as evidence can also be gone for good.
const COLUMNS = `id, project_id AS "projectId", trace_id AS "traceId", session_key AS "sessionKey", bytes, quiet, failures,
  CASE WHEN created_at > now() - interval '1 hour' THEN digest END AS awaited`;

/**
 * Every project with work has the same chance, however long its backlog. Drawing lots needs no state, so it holds across
 * servers and restarts. Within a project, live traffic goes first.
 */
async function claimFirst(sql: Sql): Promise<Job | undefined> {
  const { rows } = await sql.query<Job>(
    `SELECT job.* FROM (SELECT id FROM projects ORDER BY random()) project, LATERAL (
       SELECT ${COLUMNS} FROM analysis_jobs WHERE project_id = project.id AND set_aside_at IS NULL
       ORDER BY quiet, id LIMIT 1 FOR UPDATE SKIP LOCKED) job LIMIT 1`,
  );
  return rows[0];
}

/** A job whose batch has failed goes alone, to find the one at fault. */
async function claimBatch(sql: Sql, first: Job): Promise<Job[]> {
  if (first.failures > 0) return [first];
  // In the index's own order. By id alone, the planner may walk through another project's backlog.
  const { rows } = await sql.query<Job>(
    `SELECT ${COLUMNS} FROM analysis_jobs WHERE project_id = $1 AND (quiet, id) > ($2, $3) AND failures = 0
     ORDER BY quiet, id LIMIT ${MAX_BATCH_JOBS - 1} FOR UPDATE SKIP LOCKED`,
    [first.projectId, first.quiet, first.id],
  );
  const batch = [first];
  let bytes = first.bytes;
  for (const job of rows) {
    bytes += job.bytes;
    if (bytes > MAX_BATCH_BYTES || job.quiet !== first.quiet) break;
    batch.push(job);
  }
  return batch;
}

/** Locks the next jobs of one project until the transaction ends, so those of a killed worker are free again at once. */
export async function claimJobs(sql: Sql, leaseMs: number): Promise<Job[]> {
  // A machine that freezes or drops off the network closes no connection, and would hold its locks for hours.
  // A queue's statistics are always stale, and a bitmap scan of a backlog that they miss would sort all of it.
  await sql.query(
    "SELECT set_config('idle_in_transaction_session_timeout', $1, true), set_config('enable_bitmapscan', 'off', true)",
    [leaseMs],
  );
  const first = await claimFirst(sql);
  if (!first) return [];
  const batch = await claimBatch(sql, first);
  await sql.query('SET LOCAL enable_bitmapscan TO DEFAULT');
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

/** Call last in a worker's transaction. The lock outlasts the commit on every shard. */
export async function beginCommit(sql: Sql, projectId: number): Promise<void> {
  await sql.query('SELECT pg_advisory_xact_lock_shared($1)', [COMMITTING + projectId]);
}

/** Once this resolves, the results of every job that had left the queues can be read. */
export async function awaitCommits(projectId: number): Promise<void> {
  await pool().query('SELECT pg_advisory_xact_lock($1)', [COMMITTING + projectId]);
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
