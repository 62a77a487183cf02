import { decodeBatches } from '@/lib/otlp/decode';
import { OversizedRequest } from '@/lib/otlp/limits';
import { joinProtobufRequest, splitProtobufRequest } from '@/lib/otlp/protobuf-request';
import type { CheckedRequest } from '@/lib/otlp/request';
import { createSanitiser } from '@/lib/otlp/sanitise';
import type { Signal, Telemetry } from '@/lib/otlp/types';

/** What one request said about one trace, as an OTLP protobuf request without credentials. */
export interface Parcel {
  traceId: string;
  signal: Signal;
  body: Buffer;
}

/** Each parcel repeats its resource and scope, so a large resource with many traces would multiply. */
const MAX_REPEATED_BYTES = 256 * 2 ** 20;

/** One at a time, so that each can be compressed or put away before the next is made. */
export function* packRequest(
  { signal, traces }: CheckedRequest,
  digest: (secret: string) => string,
): Generator<Parcel> {
  const repeated = [...traces.values()]
    .flat()
    .reduce((sum, batch) => sum + batch.resource.length + batch.scope.length, 0);
  if (repeated > MAX_REPEATED_BYTES) {
    throw new OversizedRequest('The resource attributes are too large for this many traces. Send smaller batches.');
  }
  const sanitise = createSanitiser(signal, digest);
  for (const [traceId, batches] of traces) yield { traceId, signal, body: joinProtobufRequest(sanitise(batches)) };
}

export interface Unpacked extends Telemetry {
  /** Of the OTLP that it was decoded from. */
  bytes: number;
}

export function unpackParcels(parcels: Iterable<Parcel>): Unpacked {
  const telemetry: Unpacked = { spans: [], logs: [], bytes: 0 };
  for (const { body, signal } of parcels) {
    telemetry.bytes += body.length;
    decodeBatches(splitProtobufRequest(body, Infinity), signal, telemetry);
  }
  return telemetry;
}
