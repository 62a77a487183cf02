import { insertRows, upsertRows } from '@/lib/db/bulk';
import type { Sql } from '@/lib/db/pool';
import { loadTraces } from '@/lib/evidence/load';
import type { Vault } from '@/lib/keys/vault';
import { admitExtracts } from '@/lib/retention/admit-extracts';
import { cleanTraces } from '@/lib/retention/clean-traces';
import { extractRow, extractsOf, type KeyedExtract, loadExtracts, type NewExtract } from './extracts';

export interface ReadTraces {
  extracts: KeyedExtract[];
  /** Those that the traces serve now, and those that they served before a session id came late. */
  sessionKeys: string[];
  newSpans: number;
  /** Whether this part of a trace was read, or may have been removed. */
  covers(traceId: string, digest: string): boolean;
}

/** In a trace that serves several sessions, the spans of one are no arrival for the others, which could never expire. */
async function keepArrivals(sql: Sql, vault: Vault, shared: NewExtract[]): Promise<void> {
  if (shared.length === 0) return;
  const placeOf = ({ sessionKey, extract }: KeyedExtract): string => sessionKey + extract.traceId;
  const keys = shared.map(({ sessionKey }) => sessionKey);
  const before = await loadExtracts(sql, vault, keys, { only: shared.map(({ extract }) => extract.traceId) });
  const stored = new Map(before.map((keyed) => [placeOf(keyed), keyed]));
  for (const keyed of shared) {
    const former = stored.get(placeOf(keyed));
    if (former && JSON.stringify(former.extract) === JSON.stringify(keyed.extract)) keyed.arrivedAt = former.arrivedAt;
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
  const extractRows = extracts.map((keyed) => extractRow(vault, keyed));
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
