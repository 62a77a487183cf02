const HOUR = 3_600_000;

export const PERIODS = {
  '1h': { label: 'Last hour', length: HOUR },
  '24h': { label: 'Last 24 hours', length: 24 * HOUR },
  '7d': { label: 'Last 7 days', length: 7 * 24 * HOUR },
  '30d': { label: 'Last 30 days', length: 30 * 24 * HOUR },
  '90d': { label: 'Last 90 days', length: 90 * 24 * HOUR },
  all: { label: 'All time', length: undefined },
} as const;

export type PeriodName = keyof typeof PERIODS;

export interface Period {
  from?: Date;
  to?: Date;
}

const CUSTOM = /^(\d{1,13})-(\d{1,13})$/;

/** Reads the `period` parameter: a name from `PERIODS`, or two epoch milliseconds joined by a dash. */
export function parsePeriod(value: string | null | undefined, fallback: PeriodName = 'all'): Period {
  const custom = CUSTOM.exec(value ?? '');
  if (custom) return { from: new Date(Number(custom[1])), to: new Date(Number(custom[2])) };
  const { length } = PERIODS[value && Object.hasOwn(PERIODS, value) ? (value as PeriodName) : fallback];
  return length ? { from: new Date(Date.now() - length) } : {};
}
