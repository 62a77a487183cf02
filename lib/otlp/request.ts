import { isWellFormed } from './check-wire';
import { parseOtlpJson, splitJsonRequest } from './json-request';
import { REJECTION_REASONS, type RejectionReason } from './limits';
import { decodeAs, ID_TYPES, RECORD_TYPES, Resource, Scope } from './messages';
import { splitProtobufRequest } from './protobuf-request';
import type { Encoding, Signal } from './types';
import type { Batch, Bytes, WireIds } from './wire-types';

export type Rejections = Partial<Record<RejectionReason, number>>;

export interface CheckedRequest {
  signal: Signal;
  /** The sound records, by trace id. */
  traces: Map<string, Batch[]>;
  rejections: Rejections;
}

/** Hex, or `''` when the id has the wrong length or is all zeros. */
export function hexId(id: Bytes, length: number): string {
  return id.length === length && id.some((byte) => byte !== 0) ? (id as Buffer).toString('hex') : '';
}

function identify(record: Buffer, signal: Signal): { traceId: string } | RejectionReason {
  if (!isWellFormed(RECORD_TYPES[signal], record)) return 'malformed';
  const ids = decodeAs<WireIds>(ID_TYPES[signal], record);
  const traceId = hexId(ids.traceId, 16);
  if (signal === 'logs') return traceId ? { traceId } : 'no-trace';
  return traceId && hexId(ids.spanId, 8) ? { traceId } : 'bad-id';
}

/** Sorts records into sound and rejected ones, so that a bad one never costs its batch. */
export function checkBatches(batches: Batch[], signal: Signal): CheckedRequest {
  const traces = new Map<string, Batch[]>();
  const rejections: Rejections = {};
  const soundResources = new Map<Buffer, boolean>();
  for (const { resource, scope, records } of batches) {
    const hasSoundSender =
      soundResources.getOrInsertComputed(resource, () => isWellFormed(Resource, resource)) &&
      isWellFormed(Scope, scope);
    for (const record of records) {
      const outcome = hasSoundSender ? identify(record, signal) : 'malformed';
      if (typeof outcome === 'string') {
        rejections[outcome] = (rejections[outcome] ?? 0) + 1;
        continue;
      }
      const trace = traces.get(outcome.traceId) ?? [];
      traces.set(outcome.traceId, trace);
      const last = trace.at(-1);
      if (last?.scope === scope && last.resource === resource) last.records.push(record);
      else trace.push({ resource, scope, records: [record] });
    }
  }
  return { signal, traces, rejections };
}

export function readRequest(body: Buffer, signal: Signal, encoding: Encoding): CheckedRequest {
  const batches =
    encoding === 'json' && body.length > 0
      ? splitJsonRequest(parseOtlpJson(new TextDecoder().decode(body)), signal)
      : splitProtobufRequest(body);
  return checkBatches(batches, signal);
}

export function countRejected(rejections: Rejections): number {
  return Object.values(rejections).reduce((sum, count) => sum + count, 0);
}

export function describeRejections(rejections: Rejections): string {
  return Object.entries(rejections)
    .map(([reason, count]) => `${count} rejected: ${REJECTION_REASONS[reason as RejectionReason]}.`)
    .join(' ');
}
