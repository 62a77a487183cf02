'use client';

import { type ReactNode, useState } from 'react';
import { useProject } from '@/components/shell/use-project';
import { Button } from '@/components/ui/button';
import { Stat } from '@/components/ui/card';
import { formatCount, plural } from '@/components/ui/format';
import { Section } from '@/components/ui/page';
import { PeriodFilter } from '@/components/ui/period-filter';
import { Notice } from '@/components/ui/states';
import type { BacktestReport, Fate } from '@/lib/tuning/backtest/outcome';
import { differences, OutcomeList } from './backtest-outcomes';
import { configUrl } from './call-api';
import { useDraft } from './draft';
import { SignalChart } from './signal-chart';
import { useBacktest } from './use-backtest';
import { USUAL_PERIOD, usePeriod } from './use-period';

function statusOf({ done, error, sessions, totalSessions, spans }: BacktestReport, isCancelled: boolean): string {
  if (done) return `Replayed ${plural(sessions, 'session')}${spans > 0 ? `, ${plural(spans, 'span')}` : ''}`;
  const progress = `${formatCount(sessions)} of ${plural(totalSessions, 'session')}`;
  if (isCancelled || error) return `Stopped after ${progress}`;
  return totalSessions > 0 ? `Replaying ${progress}…` : 'Starting…';
}

export function Backtest({ rule }: { rule?: string }): ReactNode {
  const { project } = useProject();
  const { changes, rules } = useDraft();
  const period = usePeriod();
  const [cancelledPeriod, setCancelledPeriod] = useState<object>();
  const isCancelled = cancelledPeriod === period;
  const { report } = useBacktest(
    configUrl(project, '/backtest'),
    isCancelled ? undefined : { changes, rule, ...period },
  );
  // Leak rules are replayed together. Those that the changes neither name nor move would only blur the totals.
  const outcomes = report.rules.filter(
    (outcome) =>
      outcome.rule === rule ||
      differences(outcome) > 0 ||
      changes.some(({ path: [section, id] }) => section !== 'rules' || id === outcome.rule),
  );
  const total = (kind: Fate | 'fires'): number => outcomes.reduce((sum, outcome) => sum + outcome[kind], 0);
  const share = report.done ? 1 : report.sessions / Math.max(report.totalSessions, 1);

  return (
    <section aria-label="Backtest" className="flex flex-col gap-4">
      <div className="flex flex-wrap items-center gap-3">
        <PeriodFilter fallback={USUAL_PERIOD} />
        <span role="status" className="flex-1 text-muted tabular-nums">
          {statusOf(report, isCancelled)}
        </span>
        {!report.done && !report.error && (
          <Button onClick={() => setCancelledPeriod(isCancelled ? undefined : period)}>
            {isCancelled ? 'Start again' : 'Cancel'}
          </Button>
        )}
      </div>
      <div
        role="progressbar"
        aria-label="Progress"
        aria-valuenow={Math.floor(100 * share)}
        className="h-1 overflow-hidden rounded-full bg-hover"
      >
        <div className="h-full bg-accent-solid transition-[width]" style={{ width: `${100 * share}%` }} />
      </div>
      {report.error && <Notice tone="bad">{report.error}</Notice>}
      {report.skipped > 0 && <Notice tone="warn">{plural(report.skipped, 'session')} could not be replayed.</Notice>}
      {report.done && report.totalSessions === 0 && (
        <Notice tone="warn">
          No session falls in this period, so the backtest shows nothing. Choose a longer one.
        </Notice>
      )}
      <div className="grid grid-cols-3 gap-3">
        <Stat
          label="Would fire"
          value={formatCount(total('fires'))}
          detail={total('regraded') > 0 && `${formatCount(total('regraded'))} at another severity`}
        />
        <Stat label="New" value={formatCount(total('added'))} />
        <Stat label="Would stop" value={formatCount(total('stopped'))} />
      </div>
      {report.signals.map((signal) => (
        <Section key={signal.rule} title={rules.find(({ id }) => id === signal.rule)?.title ?? signal.rule}>
          <SignalChart signal={signal} />
        </Section>
      ))}
      <OutcomeList outcomes={outcomes} asked={rule} />
    </section>
  );
}
