import { groupBy, latest } from '@/lib/collections';
import { upsertRows } from '@/lib/db/bulk';
import type { Sql } from '@/lib/db/pool';
import { loadTraces } from '@/lib/evidence/load';
import type { Vault } from '@/lib/keys/vault';
import { familyOf, loadClosures } from './closed-sessions';
import { markLoose } from './loose-traces';
import { removeEvidence } from './remove-evidence';
import type { Removal } from './sift-trace';

export type TraceRow = { project_id: number; trace_id: string; span_count: number; session_keys: string[] };

/**
 * Removes the extracts and the evidence of closed sessions from traces, whose locks the caller holds, and returns the
 * traces' rows as they are then. Whoever comes first does it: retention, or a worker with new spans for the trace.
 */
export async function cleanTraces(sql: Sql, vault: Vault, traceIds: string[]): Promise<TraceRow[]> {
  const { projectId } = vault;
  const { rows } = await sql.query<TraceRow>(
    'SELECT project_id, trace_id, span_count, session_keys FROM traces WHERE project_id = $1 AND trace_id = ANY($2)',
    [projectId, traceIds],
  );
  const keys = rows.flatMap((row) => row.session_keys);
  const { fateOf } = await loadClosures(sql, projectId, keys);
  const affected = rows.filter((row) => row.session_keys.some(fateOf));
  if (affected.length === 0) return rows;

  const affectedIds = affected.map((row) => row.trace_id);
  const deleted = await sql.query<{ session_key: string; trace_id: string; arrived_at: Date }>(
    `DELETE FROM extracts WHERE project_id = $1 AND session_key = ANY($2) AND trace_id = ANY($3)
     RETURNING session_key, trace_id, arrived_at`,
    [projectId, keys.filter(fateOf), affectedIds],
  );
  const extracts = groupBy(deleted.rows, (row) => row.trace_id);
  const removals = (await loadTraces(sql, vault, [...extracts.keys()])).map((trace): Removal => {
    const own = extracts.get(trace.traceId) ?? [];
    const fates = new Map(own.map(({ session_key: key }) => [familyOf(key), fateOf(key)]));
    return { trace, until: latest(own.map((row) => row.arrived_at)), fateOf: (key) => fates.get(familyOf(key)) };
  });
  const outcomes = await removeEvidence(sql, vault, removals);
  for (const row of affected) {
    row.session_keys = row.session_keys.filter((key) => !fateOf(key));
    row.span_count -= outcomes.get(row.trace_id)?.spanCount ?? 0;
  }

  const shared = affected.filter((row) => row.session_keys.length > 0);
  const looseIds = affected.filter((row) => row.session_keys.length === 0).map((row) => row.trace_id);
  await upsertRows(sql, 'traces', ['project_id', 'trace_id'], shared);
  await sql.query('DELETE FROM traces WHERE project_id = $1 AND trace_id = ANY($2)', [projectId, looseIds]);
  const loose = looseIds.map((traceId) => ({ traceId, hasContent: Boolean(outcomes.get(traceId)?.spanIds.size) }));
  await markLoose(sql, projectId, loose);
  return rows;
}
