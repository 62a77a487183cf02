import { insertRows, upsertRows } from '@/lib/db/bulk';
import type { Sql } from '@/lib/db/pool';
import { loadTraces, type StoredTrace } from '@/lib/evidence/load';
import { sessionKeyOf, type Vault } from '@/lib/keys/vault';
import { EXTRACT_VERSION, type Extract, extractTrace } from '@/lib/session/extract';

export interface KeyedExtract {
  sessionKey: string;
  arrivedAt: Date;
  extract: Extract;
}

export interface ReadTraces {
  extracts: KeyedExtract[];
  /** Those that the traces serve now, and those that they served before a session id came late. */
  sessionKeys: string[];
  newSpans: number;
}

const placeOf = (sessionKey: string, traceId: string): string => `extract/${sessionKey}/${traceId}`;

function extractsOf(vault: Vault, { read, arrivedAt }: StoredTrace): KeyedExtract[] {
  return extractTrace(read()).map((extract) => ({
    sessionKey: sessionKeyOf(vault, extract.sessionId),
    arrivedAt,
    extract,
  }));
}

/** Reads each trace's whole evidence and replaces its extracts. The caller holds the traces' locks. */
export async function readTraces(sql: Sql, vault: Vault, traceIds: string[]): Promise<ReadTraces> {
  const { projectId } = vault;
  const { rows: before } = await sql.query<{ trace_id: string; span_count: number; session_keys: string[] }>(
    'SELECT trace_id, span_count, session_keys FROM traces WHERE project_id = $1 AND trace_id = ANY($2)',
    [projectId, traceIds],
  );
  const formerKeys = before.flatMap((trace) => trace.session_keys);
  if (formerKeys.length > 0) {
    const rereadIds = before.map((trace) => trace.trace_id);
    await sql.query('DELETE FROM extracts WHERE project_id = $1 AND session_key = ANY($2) AND trace_id = ANY($3)', [
      projectId,
      formerKeys,
      rereadIds,
    ]);
  }

  const read = (await loadTraces(sql, vault, traceIds)).map((trace) => ({ trace, own: extractsOf(vault, trace) }));
  const traceRows = read.map(({ trace, own }) => ({
    project_id: projectId,
    trace_id: trace.traceId,
    span_count: own.reduce((sum, { extract }) => sum + extract.spanCount, 0),
    session_keys: own.map(({ sessionKey }) => sessionKey),
  }));
  const extracts = read.flatMap(({ own }) => own);
  const extractRows = extracts.map(({ sessionKey, arrivedAt, extract }) => ({
    project_id: projectId,
    session_key: sessionKey,
    trace_id: extract.traceId,
    version: EXTRACT_VERSION,
    arrived_at: arrivedAt,
    sealed: vault.sealJson(placeOf(sessionKey, extract.traceId), extract),
  }));
  await upsertRows(sql, 'traces', ['project_id', 'trace_id'], traceRows);
  await insertRows(sql, 'extracts', extractRows);

  const countSpans = (traces: { span_count: number }[]): number =>
    traces.reduce((sum, trace) => sum + trace.span_count, 0);
  return {
    extracts,
    sessionKeys: [...formerKeys, ...extracts.map(({ sessionKey }) => sessionKey)],
    newSpans: countSpans(traceRows) - countSpans(before),
  };
}

/** Extracts that an older reader made are made again from the evidence. */
export async function loadExtracts(
  sql: Sql,
  vault: Vault,
  sessionKeys: string[],
  exceptTraceIds: string[] = [],
): Promise<KeyedExtract[]> {
  const { rows } = await sql.query<{
    key: string;
    trace_id: string;
    version: number;
    arrived_at: Date;
    sealed: Buffer;
  }>(
    `SELECT session_key AS key, trace_id, version, arrived_at, sealed FROM extracts
     WHERE project_id = $1 AND session_key = ANY($2) AND trace_id <> ALL($3)`,
    [vault.projectId, sessionKeys, exceptTraceIds],
  );
  const outdatedIds = new Set(rows.filter((row) => row.version !== EXTRACT_VERSION).map((row) => row.trace_id));
  const rebuilt = (await loadTraces(sql, vault, [...outdatedIds])).flatMap((trace) => extractsOf(vault, trace));
  return rows
    .filter((row) => !outdatedIds.has(row.trace_id))
    .map(({ key, trace_id, arrived_at, sealed }) => ({
      sessionKey: key,
      arrivedAt: arrived_at,
      extract: vault.openJson<Extract>(placeOf(key, trace_id), sealed),
    }))
    .concat(rebuilt.filter(({ sessionKey }) => sessionKeys.includes(sessionKey)));
}
