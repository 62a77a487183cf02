import { insertStatement } from '@/lib/db/bulk';
import { pool } from '@/lib/db/pool';
import { secretDigest, vaultOf } from '@/lib/keys/vault';
import type { CheckedRequest } from '@/lib/otlp/request';
import { compress } from './compression';
import { countRejections } from './ingest-counts';
import { packRequest } from './parcel';

/** Under the ten seconds after which exporters give up, so that a frozen database still gets an answer. */
const COMMIT_TIMEOUT_MS = 8000;

/** Resolves once the evidence and its place in the queue are committed together. `quiet` marks records of the past. */
export async function storeRequest(projectId: number, request: CheckedRequest, quiet = false): Promise<void> {
  countRejections(projectId, request.rejections);
  if (request.traces.size === 0) return;
  const vault = await vaultOf(projectId);
  const parcels = Array.from(packRequest(request, secretDigest(vault)), ({ traceId, signal, body }) => ({
    traceId,
    signal,
    packed: compress(body),
    size: body.length,
  }));
  const rows = parcels.map(({ traceId, signal, packed }) => ({
    project_id: projectId,
    trace_id: traceId,
    digest: vault.digest('evidence', packed),
    signal,
    sealed: vault.seal(`evidence/${traceId}`, packed),
  }));
  // In one order, so that two overlapping resends cannot deadlock.
  const ordered = rows.toSorted((a, b) => (a.trace_id < b.trace_id ? -1 : 1));
  const evidence = insertStatement('evidence', ordered, 'ON CONFLICT DO NOTHING');
  const statement = {
    text: `WITH stored AS (${evidence.text})
      INSERT INTO analysis_jobs (project_id, quiet, trace_id, digest, bytes)
      SELECT $4, $5, * FROM unnest($6::text[], $7::text[], $8::int[])`,
    values: [
      ...evidence.values,
      projectId,
      quiet,
      parcels.map(({ traceId }) => traceId),
      rows.map(({ digest }) => digest),
      parcels.map(({ size }) => size),
    ],
    query_timeout: COMMIT_TIMEOUT_MS,
  };
  await pool().query(statement);
}
