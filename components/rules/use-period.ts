import { useMemo } from 'react';
import { useUrlState } from '@/components/ui/use-url-state';
import { type Period, parsePeriod } from '@/lib/views/period';

export const USUAL_PERIOD = '7d';

/** What a `PeriodFilter` has chosen. It stays the same object, and the same moment, until the choice changes. */
export function usePeriod(): Period {
  const { period } = useUrlState(['period']).values;
  return useMemo(() => parsePeriod(period, USUAL_PERIOD), [period]);
}
