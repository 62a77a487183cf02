import { type Row, upsertRows } from '@/lib/db/bulk';
import type { Sql } from '@/lib/db/pool';
import { compress, decompress } from '@/lib/evidence/compression';
import type { StoredPart } from '@/lib/evidence/load';
import type { Vault } from '@/lib/keys/vault';
import { log } from '@/lib/log';
import { decodeAs, RECORD_TYPES } from '@/lib/otlp/messages';
import { joinProtobufRequest, splitProtobufRequest } from '@/lib/otlp/protobuf-request';
import { hexId } from '@/lib/otlp/request';
import type { WireIds } from '@/lib/otlp/wire-types';
import { REMOVED_DIGEST, removedPlace } from './removed-spans';
import { type Removal, type Sifted, siftTrace } from './sift-trace';

/** Records that stay keep their very bytes. Returns the part's own buffer when all stay, and nothing when none does. */
function filterPart(
  vault: Vault,
  traceId: string,
  part: StoredPart,
  keeps: (id: string) => boolean,
): Buffer | undefined {
  const place = `evidence/${traceId}`;
  const batches = splitProtobufRequest(decompress(vault.open(place, part.sealed)), Infinity);
  const stays = (record: Buffer): boolean =>
    keeps(hexId(decodeAs<WireIds>(RECORD_TYPES[part.signal], record).spanId, 8));
  const kept = batches.map((batch) => ({ ...batch, records: batch.records.filter(stays) }));
  if (kept.every(({ records }, at) => records.length === batches[at]?.records.length)) return part.sealed;
  const filled = kept.filter(({ records }) => records.length > 0);
  return filled.length > 0 ? vault.seal(place, compress(joinProtobufRequest(filled))) : undefined;
}

/** A trace that cannot be read must not outlive its period, or hold up the others. */
function siftOrDrop(vault: Vault, removal: Removal): Sifted {
  try {
    return siftTrace(vault, removal);
  } catch (err) {
    log.error({ err, traceId: removal.trace.traceId }, 'An unreadable trace is removed whole');
    return { removed: removal.trace.removed, spanCount: 0, sessionIds: new Set(), spanIds: new Set() };
  }
}

export async function deleteParts(
  sql: Sql,
  projectId: number,
  parts: [traceId: string, digest: string][],
): Promise<void> {
  if (parts.length === 0) return;
  await sql.query(
    'DELETE FROM evidence WHERE project_id = $1 AND trace_id = ANY($2) AND trace_id || digest = ANY($3)',
    [projectId, [...new Set(parts.map(([traceId]) => traceId))], parts.map((part) => part.join(''))],
  );
}

/** Takes sessions out of the evidence of traces, whose locks the caller holds. Answers by trace id. */
export async function removeEvidence(sql: Sql, vault: Vault, removals: Removal[]): Promise<Map<string, Sifted>> {
  const outcomes = new Map<string, Sifted>();
  const emptied: [string, string][] = [];
  const rewritten: Row[] = [];
  for (const removal of removals) {
    const { traceId, parts, removed: former } = removal.trace;
    const sifted = siftOrDrop(vault, removal);
    const { removed, spanIds } = sifted;
    outcomes.set(traceId, sifted);
    const row = { project_id: vault.projectId, trace_id: traceId };
    const removedIds = new Set(removed.map(({ id }) => id));
    // A log line whose span is missing belongs to no session yet, but it may be about the erased one.
    const isErasing = removed.slice(former.length).some(({ erased }) => erased);
    const keeps = (id: string): boolean => spanIds.has(id) || !(isErasing || removedIds.has(id));
    for (const part of parts) {
      const sealed = spanIds.size > 0 ? filterPart(vault, traceId, part, keeps) : undefined;
      if (!sealed) emptied.push([traceId, part.digest]);
      else if (sealed !== part.sealed) rewritten.push({ ...row, digest: part.digest, signal: part.signal, sealed });
    }
    if (removed.length === former.length) continue;
    const sealed = vault.sealJson(removedPlace(traceId), removed);
    rewritten.push({ ...row, digest: REMOVED_DIGEST, signal: 'traces', sealed });
  }
  await deleteParts(sql, vault.projectId, emptied);
  await upsertRows(sql, 'evidence', ['project_id', 'trace_id', 'digest'], rewritten);
  return outcomes;
}
