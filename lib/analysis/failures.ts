import { pool } from '@/lib/db/pool';
import { log } from '@/lib/log';

const MAX_FAILURES = 3;

/** Postgres's classes for a lost connection, a deadlock, a shutdown, a full disk, too many clients and a standby. */
const PASSING_STATES = /^(?:08|40|57P|53100|53300|25006)/;
/** The driver gives these no code. */
const LOST_CONNECTION = /^(?:Connection terminated|Client has encountered a connection error|timeout exceeded when)/;

/** The database's own trouble says nothing about a job, and must never set a sound session aside. */
export function isOutage(error: unknown): boolean {
  const { code = '', syscall, message = '' } = (error ?? {}) as NodeJS.ErrnoException;
  return PASSING_STATES.test(code) || syscall !== undefined || LOST_CONNECTION.test(message);
}

export async function recordFailure(jobIds: string[]): Promise<void> {
  const { rows } = await pool().query(
    `UPDATE analysis_jobs SET failures = failures + 1, set_aside_at = CASE WHEN failures + 1 >= $2 THEN now() END
     WHERE id = ANY($1) RETURNING project_id AS "projectId", trace_id AS "traceId", session_key AS "sessionKey", failures`,
    [jobIds, MAX_FAILURES],
  );
  for (const job of rows) if (job.failures >= MAX_FAILURES) log.warn(job, 'A session or trace was set aside');
}

/** One more try at each start, as a new version may cope. */
export async function retrySetAside(): Promise<void> {
  await pool().query('UPDATE analysis_jobs SET set_aside_at = NULL WHERE set_aside_at IS NOT NULL');
}
