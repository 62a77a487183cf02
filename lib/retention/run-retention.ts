import { pool } from '@/lib/db/pool';
import { vaultOf } from '@/lib/keys/vault';
import { log } from '@/lib/log';
import { deleteOldSessions } from './delete-records';
import { expireSessions } from './expire-sessions';
import { expireLooseTraces } from './loose-traces';
import { claimProjects, sweepSoon } from './policy';
import { pruneClosures, pruneSessionlessFindings, pruneTable, releaseErased } from './prune-tables';
import { purgeSessions } from './purge-sessions';
import { AGED_TABLES } from './tables';

/** Yields after each batch. */
type Pass = AsyncGenerator<void>;

const POLL_MS = 1000;
const BATCHES_BEFORE_HELP = 10;

async function* drain(batch: () => Promise<boolean>): Pass {
  while (await batch()) yield;
}

async function* sweep(projectId: number): Pass {
  const vault = await vaultOf(projectId);
  await releaseErased(pool(), projectId);
  // Each step is tried only when those before it are idle, so an erasure never waits for a backlog of expiry.
  const step = async (): Promise<boolean> =>
    (await purgeSessions(vault)) ||
    (await expireSessions(projectId)) ||
    (await deleteOldSessions(projectId)) ||
    (await expireLooseTraces(vault, true)) ||
    expireLooseTraces(vault, false);
  for (let batches = 1; await step(); batches++) {
    // Another worker then joins in.
    if (batches % BATCHES_BEFORE_HELP === 0) await sweepSoon(pool(), projectId);
    yield;
  }
  const locked = await pool().query('SELECT FROM closed_sessions WHERE project_id = $1 AND NOT is_purged LIMIT 1', [
    projectId,
  ]);
  if (locked.rowCount) await sweepSoon(pool(), projectId);
}

async function* prune(projectId: number): Pass {
  yield* drain(() => pruneSessionlessFindings(projectId));
  for (const table of AGED_TABLES) yield* drain(() => pruneTable(projectId, table));
  yield* drain(() => pruneClosures(projectId));
}

const CHORES = [
  { start: sweep, column: 'sweep_at', every: '1 minute', passes: new Map<number, Pass>() },
  { start: prune, column: 'prune_at', every: '1 hour', passes: new Map<number, Pass>() },
] as const;

let polledAt = -Infinity;

/** Does one batch of each chore, for one project after the other. Returns false when there was nothing to do. */
export async function runRetention(): Promise<boolean> {
  const isPollDue = performance.now() - polledAt > POLL_MS;
  if (isPollDue) polledAt = performance.now();
  for (const { start, column, every, passes } of CHORES) {
    try {
      const claimed = isPollDue ? await claimProjects(column, every, [...passes.keys()]) : [];
      for (const projectId of claimed) passes.set(projectId, start(projectId));
      const [projectId, pass] = passes.entries().next().value ?? [];
      if (!pass || projectId === undefined) continue;
      passes.delete(projectId);
      if (!(await pass.next()).done) passes.set(projectId, pass);
    } catch (err) {
      log.error({ err }, 'Retention failed');
    }
  }
  return CHORES.some(({ passes }) => passes.size > 0);
}
