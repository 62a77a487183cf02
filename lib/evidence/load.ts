import { groupBy, latest } from '@/lib/collections';
import type { Sql } from '@/lib/db/pool';
import type { Vault } from '@/lib/keys/vault';
import type { Signal, Telemetry } from '@/lib/otlp/types';
import { unpackParcels } from './parcel';

interface EvidenceRow {
  trace_id: string;
  signal: Signal;
  received_at: Date;
  sealed: Buffer;
}

export interface StoredTrace {
  traceId: string;
  /** When its latest part came. */
  arrivedAt: Date;
  /** Decodes on each call, so that a batch holds one trace's text at a time. */
  read(): Telemetry;
}

export async function loadTraces(sql: Sql, vault: Vault, traceIds: string[]): Promise<StoredTrace[]> {
  if (traceIds.length === 0) return [];
  const { rows } = await sql.query<EvidenceRow>(
    // The log records of one span share a time, so only their arrival orders them.
    `SELECT trace_id, signal, received_at, sealed FROM evidence
     WHERE project_id = $1 AND trace_id = ANY($2) ORDER BY received_at`,
    [vault.projectId, traceIds],
  );
  return Array.from(
    groupBy(rows, (row) => row.trace_id),
    ([traceId, parts]) => ({
      traceId,
      arrivedAt: latest(parts.map((part) => part.received_at)),
      read: () =>
        unpackParcels(
          parts.map(({ signal, sealed }) => ({ traceId, signal, packed: vault.open(`evidence/${traceId}`, sealed) })),
        ),
    }),
  );
}
