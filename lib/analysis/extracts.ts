import { insertRows, upsertRows } from '@/lib/db/bulk';
import type { Sql } from '@/lib/db/pool';
import { loadTraces, type StoredTrace } from '@/lib/evidence/load';
import type { Vault } from '@/lib/keys/vault';
import { admitExtracts } from '@/lib/retention/admit-extracts';
import { cleanTraces } from '@/lib/retention/clean-traces';
import { familyOf } from '@/lib/retention/closed-sessions';
import { keyInTrace } from '@/lib/retention/removed-spans';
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
  /** Whether this part of a trace was read, or may have been removed. */
  covers(traceId: string, digest: string): boolean;
}

const placeOf = (sessionKey: string, traceId: string): string => `extract/${sessionKey}/${traceId}`;

function extractsOf(vault: Vault, { read, arrivedAt, removed }: StoredTrace): KeyedExtract[] {
  return extractTrace(read()).map((extract) => ({
    sessionKey: keyInTrace(vault, removed, extract.sessionId),
    arrivedAt,
    extract,
  }));
}

/** In a trace that serves several sessions, the spans of one are no arrival for the others, which could never expire. */
async function keepArrivals(sql: Sql, vault: Vault, shared: KeyedExtract[]): Promise<void> {
  if (shared.length === 0) return;
  const { rows } = await sql.query<{ session_key: string; trace_id: string; arrived_at: Date; sealed: Buffer }>(
    `SELECT session_key, trace_id, arrived_at, sealed FROM extracts
     WHERE project_id = $1 AND session_key = ANY($2) AND trace_id = ANY($3)`,
    [vault.projectId, shared.map(({ sessionKey }) => sessionKey), shared.map(({ extract }) => extract.traceId)],
  );
  const stored = new Map(rows.map((row) => [placeOf(row.session_key, row.trace_id), row]));
  for (const keyed of shared) {
    const place = placeOf(keyed.sessionKey, keyed.extract.traceId);
    const former = stored.get(place);
    if (former && JSON.stringify(vault.openJson(place, former.sealed)) === JSON.stringify(keyed.extract)) {
      keyed.arrivedAt = former.arrived_at;
    }
  }
}

/** Reads each trace's whole evidence and replaces its extracts. The caller holds the traces' locks. */
export async function readTraces(sql: Sql, vault: Vault, traceIds: string[]): Promise<ReadTraces> {
  const { projectId } = vault;
  const before = await cleanTraces(sql, vault, traceIds);
  const read = (await loadTraces(sql, vault, traceIds)).map((trace) => ({ trace, own: extractsOf(vault, trace) }));
  await admitExtracts(sql, vault, read);
  await keepArrivals(
    sql,
    vault,
    read.flatMap(({ own }) => (own.length > 1 ? own : [])),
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
  const byId = new Map(read.map(({ trace }) => [trace.traceId, trace]));
  return {
    covers(traceId, digest) {
      const { parts = [], removed = [] } = byId.get(traceId) ?? {};
      return removed.length > 0 || parts.some((part) => part.digest === digest);
    },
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
  const rebuilt = new Map<string, Extract>();
  for (const trace of await loadTraces(sql, vault, [...outdatedIds])) {
    for (const { sessionKey, extract } of extractsOf(vault, trace))
      rebuilt.set(familyOf(sessionKey) + trace.traceId, extract);
  }
  return rows.flatMap(({ key, trace_id, arrived_at, sealed }) => {
    const extract = outdatedIds.has(trace_id)
      ? rebuilt.get(familyOf(key) + trace_id)
      : vault.openJson<Extract>(placeOf(key, trace_id), sealed);
    return extract ? { sessionKey: key, arrivedAt: arrived_at, extract } : [];
  });
}
