import { type Sql, transaction } from '@/lib/db/pool';
import { addIngestCount } from '@/lib/evidence/ingest-counts';
import { vaultOf } from '@/lib/keys/vault';
import { holdOffClosing, loadClosures } from '@/lib/retention/closed-sessions';
import { currentConfig } from '@/lib/tuning/current-config';
import { analyseSessions } from './analyse-sessions';
import { beginCommit, claimJobs, enqueueSessions, finishJobs, type Job, sessionsSetAside, tryLock } from './queue';
import { readTraces } from './read-traces';

/** Each takes an entry in Postgres's table of locks, which is small. */
const MAX_BATCH_SESSIONS = 400;

async function runJobs(sql: Sql, claimed: Job[], first: Job): Promise<number> {
  const { projectId, quiet, failures } = first;
  const vault = await vaultOf(projectId);
  await holdOffClosing(sql, projectId);
  const lockedTraces = await tryLock(
    sql,
    projectId,
    claimed.flatMap((job) => job.traceId ?? []),
  );
  const jobs = claimed.filter(({ traceId }) => !traceId || lockedTraces.has(traceId));
  const traceIds = [...lockedTraces];
  const read = await readTraces(sql, vault, traceIds);

  const setAside = await sessionsSetAside(sql, projectId);
  const asked = jobs.flatMap((job) => job.sessionKey ?? []);
  const { fateOf } = await loadClosures(sql, projectId, asked);
  const touched = [...new Set([...read.sessionKeys, ...asked.filter((key) => !fateOf(key))])];
  const wanted = touched.filter((key) => !setAside.has(key));
  // A retried trace leaves its sessions to jobs of their own, so that a session at fault is set aside by itself.
  const isRetriedTrace = failures > 0 && traceIds.length > 0;
  const locked = await tryLock(sql, projectId, isRetriedTrace ? [] : wanted.slice(0, MAX_BATCH_SESSIONS));
  const sessionKeys = [...locked];
  if (sessionKeys.length > 0) {
    const config = await currentConfig(sql, vault);
    await analyseSessions({ sql, vault, config, quiet, sessionKeys }, read.extracts);
  }

  const deferred = wanted.filter((key) => !locked.has(key));
  await enqueueSessions(sql, { projectId, quiet, failures: Math.min(failures, 1) }, deferred);
  const done = jobs.filter(({ traceId, awaited }) => !traceId || !awaited || read.covers(traceId, awaited));
  await finishJobs(sql, done);
  if (read.newSpans !== 0) await addIngestCount(sql, projectId, 'stored', read.newSpans);
  await beginCommit(sql, projectId);
  return done.length > 0 ? traceIds.length + sessionKeys.length + asked.filter(fateOf).length : 0;
}

/** Analyses the next batch in one transaction. Returns false when there was nothing that could be done. */
export function runBatch(leaseMs: number, onClaim: (jobIds: string[]) => void): Promise<boolean> {
  return transaction(async (sql) => {
    const jobs = await claimJobs(sql, leaseMs);
    if (!jobs[0]) return false;
    onClaim(jobs.map(({ id }) => id));
    return (await runJobs(sql, jobs, jobs[0])) > 0;
  });
}
