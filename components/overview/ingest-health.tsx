import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { formatBytes, formatCount, formatDuration, plural } from '@/components/ui/format';
import { Properties } from '@/components/ui/page';
import { Sparkline } from '@/components/ui/sparkline';
import { Notice } from '@/components/ui/states';
import { Time } from '@/components/ui/time';
import type { IngestStatus } from '@/lib/evidence/status';
import type { HealthView } from '@/lib/health/view-health';

const BEHIND_SECONDS = 60;
const rateFormat = new Intl.NumberFormat('en-US', { maximumFractionDigits: 1 });

export function IngestProblems({ status }: { status: Pick<IngestStatus, 'rejections' | 'setAside'> }): ReactNode {
  const { rejections, setAside } = status;
  return (
    <>
      {rejections.map(({ reason, text, count, lastAt }) => (
        <Notice key={reason} tone="warn">
          {formatCount(count)} rejected: {text}.{' '}
          <span className="text-muted">
            Last <Time value={lastAt} />
          </span>
        </Notice>
      ))}
      {setAside > 0 && (
        <Notice tone="warn">
          {plural(setAside, 'session or trace', 'sessions or traces')} broke or overran analysis. The evidence is kept,
          and is tried again at the next start.
        </Notice>
      )}
    </>
  );
}

function Verdict({ health: { rejections, setAside, lagSeconds } }: { health: HealthView }): ReactNode {
  if (lagSeconds > BEHIND_SECONDS) return <Badge tone="warn">Analysis is behind</Badge>;
  if (setAside > 0 || rejections.some(({ reason }) => reason !== 'unavailable')) {
    return <Badge tone="warn">Some data was left out</Badge>;
  }
  return rejections.length > 0 ? (
    <Badge tone="warn">Senders had to retry</Badge>
  ) : (
    <Badge tone="good">Nothing left out</Badge>
  );
}

export function IngestHealth({ status, health }: { status: IngestStatus; health: HealthView }): ReactNode {
  const { hourlySpans, spansPerMinute, pending, lagSeconds, rejections, setAside, databaseBytes } = health;
  const rejected = rejections.reduce((sum, { count }) => sum + count, 0);
  const waiting = `${formatCount(pending)} waiting`;
  const lag = lagSeconds > 0 ? `${formatDuration(lagSeconds * 1000)}, ${waiting}` : `None, ${waiting} from the past`;
  return (
    <Card title="Ingest health" action={<Verdict health={health} />}>
      <div className="flex flex-col gap-3 tabular-nums">
        <Properties
          entries={{
            'Ingest rate': (
              <span className="flex flex-wrap items-center justify-between gap-x-3">
                {rateFormat.format(spansPerMinute)} spans a minute
                <Sparkline values={hourlySpans} label="Spans in each of the last 24 hours" tone="accent" />
              </span>
            ),
            'Last span': status.lastSpanAt && <Time value={status.lastSpanAt} />,
            'Spans stored': formatCount(status.spans),
            'Analysis lag': pending > 0 ? lag : 'None',
            Rejected: `${formatCount(rejected)} in 24 hours`,
            'Set aside': formatCount(setAside),
            'Disk use': databaseBytes !== undefined && `${formatBytes(databaseBytes)}, all projects`,
          }}
        />
        <IngestProblems status={health} />
      </div>
    </Card>
  );
}
