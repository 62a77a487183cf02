import { tryLock } from '@/lib/analysis/queue';
import { upsertRows } from '@/lib/db/bulk';
import { type Sql, transaction } from '@/lib/db/pool';
import type { Vault } from '@/lib/keys/vault';
import { withoutOpening } from '@/lib/sessions/summary';
import { cleanTraces } from './clean-traces';
import { betweenBatches, CLOSED_COLUMNS, type Closed, closedKeys, familyOf } from './closed-sessions';
import { eraseRecords } from './delete-records';
import { keysOf } from './expire-sessions';

const SESSIONS_A_BATCH = 100;
const TRACES_A_BATCH = 200;
/** Enough for ten workers to share a backlog. */
const SESSIONS_IN_VIEW = 10 * SESSIONS_A_BATCH;

/** Erasures go first. */
async function claimClosed(sql: Sql, projectId: number): Promise<Closed[]> {
  const { rows } = await sql.query<Closed>(
    `SELECT ${CLOSED_COLUMNS} FROM closed_sessions WHERE project_id = $1 AND NOT is_purged
     ORDER BY erasure_id, closed_at LIMIT ${SESSIONS_IN_VIEW}`,
    [projectId],
  );
  for (let start = 0; start < rows.length; start += SESSIONS_A_BATCH) {
    const some = rows.slice(start, start + SESSIONS_A_BATCH);
    const families = some.map(({ family }) => family);
    const locked = await tryLock(sql, projectId, families);
    if (locked.size > 0) return some.filter(({ family }) => locked.has(family));
  }
  return [];
}

/** What sits beside the names of an expired session: its opening message, and its findings' paths, which can hold values. */
async function stripRecords(sql: Sql, vault: Vault, keys: string[]): Promise<void> {
  const values = [vault.projectId, keys];
  const { rows } = await sql.query<{ key: string; sealed_summary: Buffer }>(
    'SELECT * FROM sessions WHERE project_id = $1 AND key = ANY($2)',
    values,
  );
  // Whole rows, since Citus crashes on an UPDATE that picks each row's value from an array.
  for (const row of rows) row.sealed_summary = withoutOpening(vault, row.key, row.sealed_summary);
  await upsertRows(sql, 'sessions', ['project_id', 'key'], rows);
  await sql.query(
    "UPDATE findings SET sealed_places = '' WHERE project_id = $1 AND session_key = ANY($2) AND sealed_places <> ''",
    values,
  );
}

/** One batch of the deleting that closed sessions wait for. Returns whether it got anywhere. */
export async function purgeSessions(vault: Vault): Promise<boolean> {
  const { projectId } = vault;
  return transaction(async (sql) => {
    const claimed = await claimClosed(sql, projectId);
    if (claimed.length === 0) return false;
    const erased = claimed.filter(({ erasureId }) => erasureId);
    // A worker may have closed one while another was still analysing it.
    if (erased.length > 0) await betweenBatches(projectId, async () => {});

    const ofClaimed = 'FROM extracts WHERE project_id = $1 AND session_key = ANY($2)';
    const values = [projectId, claimed.flatMap(closedKeys)];
    const traceIds = await keysOf(sql, `SELECT trace_id AS key ${ofClaimed} LIMIT ${TRACES_A_BATCH}`, values);
    const locked = await tryLock(sql, projectId, traceIds);
    await cleanTraces(sql, vault, [...locked]);
    const unfinished = new Set(
      (await keysOf(sql, `SELECT DISTINCT session_key AS key ${ofClaimed}`, values)).map(familyOf),
    );

    const finished = claimed.filter(({ family }) => !unfinished.has(family));
    const keysWhere = (isErased: boolean): string[] =>
      finished.filter(({ erasureId }) => Boolean(erasureId) === isErased).flatMap(closedKeys);
    if (keysWhere(false).length > 0) await stripRecords(sql, vault, keysWhere(false));
    if (keysWhere(true).length > 0) await eraseRecords(sql, projectId, keysWhere(true));
    // One that was closed again in the meantime has more to lose.
    await sql.query(
      `UPDATE closed_sessions SET is_purged = true WHERE project_id = $1 AND family = ANY($2)
       AND family || expired::text || coalesce(erasure_id, '') = ANY($3)`,
      [
        projectId,
        finished.map(({ family }) => family),
        finished.map(({ family, expired, erasureId }) => `${family}${expired}${erasureId ?? ''}`),
      ],
    );
    return locked.size + finished.length > 0;
  });
}
