import { SEVERITIES, type Severity } from '@/lib/rules/types';

export const TREND_BUCKET_MS = 6 * 3600_000;
const TREND_BUCKETS = 28;

export interface Tally {
  severities?: Partial<Record<Severity, number>>;
  /** By the number of the bucket since the epoch. Only those of the trend are kept. */
  buckets?: Record<number, number>;
}

/** Findings gained, or with a negative count, lost. */
export interface Change {
  severity: Severity;
  time: Date;
  count: number;
}

const bucketOf = (time: Date): number => Math.floor(time.getTime() / TREND_BUCKET_MS);

export function addToTally(tally: Tally, changes: Change[], now: Date): Tally {
  const severities = { ...tally.severities };
  const buckets = { ...tally.buckets };
  for (const { severity, time, count } of changes) {
    severities[severity] = (severities[severity] ?? 0) + count;
    buckets[bucketOf(time)] = (buckets[bucketOf(time)] ?? 0) + count;
  }
  const recent = Object.entries(buckets).filter(
    ([bucket, count]) => count > 0 && Number(bucket) > bucketOf(now) - TREND_BUCKETS,
  );
  return { severities, buckets: Object.fromEntries(recent) };
}

export function totalOf({ severities = {} }: Tally): { count: number; severity?: Severity } {
  return {
    count: Object.values(severities).reduce((sum, count) => sum + count, 0),
    severity: SEVERITIES.findLast((severity) => (severities[severity] ?? 0) > 0),
  };
}

/** The last seven days, oldest first. */
export function trendOf({ buckets = {} }: Tally, now: Date): number[] {
  return Array.from({ length: TREND_BUCKETS }, (_, index) => buckets[bucketOf(now) - TREND_BUCKETS + 1 + index] ?? 0);
}
