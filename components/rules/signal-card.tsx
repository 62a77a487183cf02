'use client';

import type { ReactNode } from 'react';
import { useProject } from '@/components/shell/use-project';
import { Card } from '@/components/ui/card';
import { plural } from '@/components/ui/format';
import { PeriodFilter } from '@/components/ui/period-filter';
import { Notice, Skeleton } from '@/components/ui/states';
import { configUrl } from './call-api';
import { useDraft } from './draft';
import { SignalChart } from './signal-chart';
import { useBacktest } from './use-backtest';
import { USUAL_PERIOD, usePeriod } from './use-period';

const TYPING_PAUSE_MS = 400;

/** A backtest of one monitor, which follows its settings as they are typed. */
export function SignalCard({ rule }: { rule: string }): ReactNode {
  const { changes, version, review } = useDraft();
  const period = usePeriod();
  const own = changes.filter(({ path }) => path[0] === 'rules' && path[1] === rule);
  // The version is there only so that a save or an undo asks again.
  const request = review ? undefined : { rule, changes: own, version, ...period };
  const { report, finished } = useBacktest(configUrl(useProject().project, '/backtest'), request, TYPING_PAUSE_MS);
  const [signal] = finished?.signals ?? [];
  const fires = finished?.rules[0]?.fires ?? 0;
  return (
    <Card
      title="Signal"
      description={finished ? `With these settings it would have fired ${plural(fires, 'time')}.` : 'Reading the past…'}
      action={<PeriodFilter fallback={USUAL_PERIOD} />}
    >
      <div className={`flex flex-col gap-2 transition-opacity ${report.done || report.error ? '' : 'opacity-60'}`}>
        {report.error && <Notice tone="bad">{report.error}</Notice>}
        {signal ? <SignalChart signal={signal} /> : !report.error && <Skeleton className="h-66" />}
      </div>
    </Card>
  );
}
