import { groupBy, latest } from '@/lib/collections';
import type { Sql } from '@/lib/db/pool';
import type { Vault } from '@/lib/keys/vault';
import type { Signal } from '@/lib/otlp/types';
import { REMOVED_DIGEST, type RemovedSpan, removedPlace, withoutRemoved } from '@/lib/retention/removed-spans';
import { decompress } from './compression';
import { type Unpacked, unpackParcels } from './parcel';

export interface StoredPart {
  trace_id: string;
  digest: string;
  signal: Signal;
  received_at: Date;
  sealed: Buffer;
}

export interface StoredTrace {
  traceId: string;
  /** When its latest part came. */
  arrivedAt: Date;
  parts: StoredPart[];
  /** The spans that have expired or been erased. */
  removed: RemovedSpan[];
  /** Decodes on each call, so that a batch holds one trace's text at a time. */
  read(view?: { until?: Date; removed?: RemovedSpan[] }): Unpacked;
}

function toStoredTrace(vault: Vault, traceId: string, rows: StoredPart[]): StoredTrace {
  const parts = rows.filter(({ digest }) => digest !== REMOVED_DIGEST);
  const list = rows.find(({ digest }) => digest === REMOVED_DIGEST);
  const stored = list ? vault.openJson<RemovedSpan[]>(removedPlace(traceId), list.sealed) : [];
  return {
    traceId,
    arrivedAt: latest(parts.map((part) => part.received_at)),
    parts,
    removed: stored,
    read({ until, removed = stored } = {}) {
      const parcels = parts
        .filter((part) => !until || part.received_at <= until)
        .map(({ signal, sealed }) => ({
          traceId,
          signal,
          body: decompress(vault.open(`evidence/${traceId}`, sealed)),
        }));
      const unpacked = unpackParcels(parcels);
      return { ...unpacked, ...withoutRemoved(vault, traceId, unpacked, removed) };
    },
  };
}

export async function loadTraces(sql: Sql, vault: Vault, traceIds: string[]): Promise<StoredTrace[]> {
  if (traceIds.length === 0) return [];
  const { rows } = await sql.query<StoredPart>(
    // The log records of one span share a time, so only their arrival orders them.
    `SELECT trace_id, digest, signal, received_at, sealed FROM evidence
     WHERE project_id = $1 AND trace_id = ANY($2) ORDER BY received_at`,
    [vault.projectId, traceIds],
  );
  return Array.from(
    groupBy(rows, (row) => row.trace_id),
    ([traceId, own]) => toStoredTrace(vault, traceId, own),
  );
}
