export const MAX_RECORDS_PER_REQUEST = 200_000;
/** Each value becomes an object when decoded, so a body of tiny ones would take far more memory than its size. */
export const MAX_VALUES_PER_RECORD = 2_000_000;
export const MAX_JSON_VALUES = 6_000_000;
/** Objects and lists, which take several times the memory of other values. */
export const MAX_JSON_CONTAINERS = 3_000_000;
export const MAX_JSON_DEPTH = 100_000;

/** The request as a whole cannot be read. The message never quotes the data. */
export class UnreadableRequest extends Error {}

export class OversizedRequest extends Error {}

export const REJECTION_REASONS = {
  'bad-id': 'the trace id must be 16 bytes and the span id 8, in hex for JSON, and not all zeros',
  'no-trace': 'a log record without a trace id belongs to no session',
  malformed: 'the record does not follow the OTLP schema',
} as const;

export type RejectionReason = keyof typeof REJECTION_REASONS;

/** Returns a function to call for each record read, which throws past the limit. */
export function createRecordCounter(limit: number = MAX_RECORDS_PER_REQUEST): () => void {
  let records = 0;
  return () => {
    if (++records > limit)
      throw new OversizedRequest(`A request may hold at most ${limit} records. Send smaller batches.`);
  };
}
