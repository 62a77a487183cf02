import { decodeBatches } from '@/lib/otlp/decode';
import { OversizedRequest } from '@/lib/otlp/limits';
import { joinProtobufRequest, splitProtobufRequest } from '@/lib/otlp/protobuf-request';
import type { CheckedRequest } from '@/lib/otlp/request';
import { createSanitiser } from '@/lib/otlp/sanitise';
import type { Signal, Telemetry } from '@/lib/otlp/types';
import { compress, decompress } from './compression';

/** What one request said about one trace, as a compressed OTLP protobuf request without credentials. */
export interface Parcel {
  traceId: string;
  signal: Signal;
  packed: Buffer;
}

/** Each parcel repeats its resource and scope, so a large resource with many traces would multiply. */
const MAX_REPEATED_BYTES = 256 * 2 ** 20;

export function packRequest(
  { signal, traces }: CheckedRequest,
  digest: (secret: string) => string,
): (Parcel & { size: number })[] {
  const repeated = [...traces.values()]
    .flat()
    .reduce((sum, batch) => sum + batch.resource.length + batch.scope.length, 0);
  if (repeated > MAX_REPEATED_BYTES) {
    throw new OversizedRequest('The resource attributes are too large for this many traces. Send smaller batches.');
  }
  const sanitise = createSanitiser(signal, digest);
  return Array.from(traces, ([traceId, batches]) => {
    const body = joinProtobufRequest(sanitise(batches));
    return { traceId, signal, packed: compress(body), size: body.length };
  });
}

export interface Unpacked extends Telemetry {
  /** Of the OTLP that it was decoded from. */
  bytes: number;
}

export function unpackParcels(parcels: Parcel[]): Unpacked {
  const telemetry: Unpacked = { spans: [], logs: [], bytes: 0 };
  for (const { packed, signal } of parcels) {
    const body = decompress(packed);
    telemetry.bytes += body.length;
    decodeBatches(splitProtobufRequest(body, Infinity), signal, telemetry);
  }
  return telemetry;
}
