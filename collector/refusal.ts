import { log } from '@/lib/log';
import { OversizedRequest, UnreadableRequest } from '@/lib/otlp/limits';

/** Overload is 503 and not 429, because some exporters never retry a 429. */
const CODES = {
  unreadable: { http: 400, grpc: 3 },
  unauthenticated: { http: 401, grpc: 16 },
  forbidden: { http: 403, grpc: 7 },
  oversized: { http: 413, grpc: 8 },
  unsupported: { http: 415, grpc: 3 },
  unavailable: { http: 503, grpc: 14 },
} as const;

export class Refusal extends Error {
  readonly codes: { http: number; grpc: number };

  constructor(
    readonly reason: keyof typeof CODES,
    message: string,
  ) {
    super(message);
    this.codes = CODES[reason];
  }
}

let lastLoggedAt = -Infinity;

/** Anything unforeseen is "unavailable": the sender keeps the data and tries again. */
export function toRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof UnreadableRequest) return new Refusal('unreadable', error.message);
  if (error instanceof OversizedRequest) return new Refusal('oversized', error.message);
  if (performance.now() - lastLoggedAt > 1000) {
    lastLoggedAt = performance.now();
    log.error({ err: error }, 'A request could not be stored');
  }
  return new Refusal('unavailable', 'The database cannot be reached. Send this again shortly.');
}
