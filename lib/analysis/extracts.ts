import { randomInt } from 'node:crypto';
import type { Row } from '@/lib/db/bulk';
import type { Sql } from '@/lib/db/pool';
import { loadTraces, type StoredTrace } from '@/lib/evidence/load';
import type { Vault } from '@/lib/keys/vault';
import { familyOf } from '@/lib/retention/closed-sessions';
import { keyInTrace } from '@/lib/retention/removed-spans';
import { EXTRACT_VERSION, type Extract, extractTrace } from '@/lib/session/extract';

export interface KeyedExtract {
  sessionKey: string;
  arrivedAt: Date;
  /** Drawn anew whenever the trace is read, so that a copy in memory can be checked. */
  revision: number;
  extract: Extract;
}

export interface NewExtract extends KeyedExtract {
  isWorthStoring: boolean;
}

interface ExtractRow {
  key: string;
  trace_id: string;
  version: number;
  revision: number;
  arrived_at: Date;
  sealed: Buffer;
}

/** A smaller trace is read again in under half a millisecond, and its extract would add two thirds to its size. */
const MIN_BYTES_TO_STORE = 64 * 1024;
const NOT_STORED = { version: 0, sealed: Buffer.alloc(0) };

const placeOf = (sessionKey: string, traceId: string): string => `extract/${sessionKey}/${traceId}`;

export function extractsOf(vault: Vault, { read, arrivedAt, removed }: StoredTrace, until?: Date): NewExtract[] {
  const telemetry = read({ until });
  return extractTrace(telemetry).map((extract, _, all) => ({
    sessionKey: keyInTrace(vault, removed, extract.sessionId),
    arrivedAt,
    revision: randomInt(2 ** 31),
    extract,
    isWorthStoring: telemetry.bytes >= MIN_BYTES_TO_STORE || all.length > 1 || removed.length > 0,
  }));
}

export function extractRow(
  vault: Vault,
  { sessionKey, arrivedAt, revision, extract, isWorthStoring }: NewExtract,
): Row {
  return {
    project_id: vault.projectId,
    session_key: sessionKey,
    trace_id: extract.traceId,
    revision,
    arrived_at: arrivedAt,
    ...(isWorthStoring
      ? { version: EXTRACT_VERSION, sealed: vault.sealJson(placeOf(sessionKey, extract.traceId), extract) }
      : NOT_STORED),
  };
}

/** An extract that was not stored, or that an older reader made, is made again from the evidence that it was made of. */
export async function loadExtracts(
  sql: Sql,
  vault: Vault,
  sessionKeys: string[],
  traceIds: { only?: string[]; except?: string[] } = {},
): Promise<KeyedExtract[]> {
  if (sessionKeys.length === 0 || traceIds.only?.length === 0) return [];
  const { rows } = await sql.query<ExtractRow>(
    `SELECT session_key AS key, trace_id, version, revision, arrived_at, sealed FROM extracts
     WHERE project_id = $1 AND session_key = ANY($2) AND trace_id ${traceIds.only ? '= ANY' : '<> ALL'}($3)`,
    [vault.projectId, sessionKeys, traceIds.only ?? traceIds.except ?? []],
  );
  const missing = new Set(rows.filter((row) => row.version !== EXTRACT_VERSION).map((row) => row.trace_id));
  const traces = new Map((await loadTraces(sql, vault, [...missing])).map((trace) => [trace.traceId, trace]));
  const readings = new Map<string, KeyedExtract[]>();

  function rebuild({ key, trace_id, version, arrived_at }: ExtractRow): Extract | undefined {
    const trace = traces.get(trace_id);
    // Later parts wait for a worker, which may yet refuse them or give the trace to another session.
    const until = version === NOT_STORED.version ? arrived_at : undefined;
    const all = readings.getOrInsertComputed(trace_id, () => (trace ? extractsOf(vault, trace, until) : []));
    return all.find(({ sessionKey }) => familyOf(sessionKey) === familyOf(key))?.extract;
  }

  return rows.flatMap((row) => {
    const { key, trace_id, version, revision, arrived_at, sealed } = row;
    const extract =
      version === EXTRACT_VERSION ? vault.openJson<Extract>(placeOf(key, trace_id), sealed) : rebuild(row);
    return extract ? { sessionKey: key, arrivedAt: arrived_at, revision, extract } : [];
  });
}

/** The revision of each of a session's extracts, by trace id. */
export async function loadRevisions(sql: Sql, projectId: number, sessionKey: string): Promise<Map<string, number>> {
  const { rows } = await sql.query<[string, number]>({
    text: 'SELECT trace_id, revision FROM extracts WHERE project_id = $1 AND session_key = $2',
    values: [projectId, sessionKey],
    rowMode: 'array',
  });
  return new Map(rows);
}
