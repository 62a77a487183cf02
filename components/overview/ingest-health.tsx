import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { formatCount, plural } from '@/components/ui/format';
import { Properties } from '@/components/ui/page';
import { Notice } from '@/components/ui/states';
import { Time } from '@/components/ui/time';
import type { IngestStatus } from '@/lib/evidence/status';

export function IngestProblems({ status: { rejections, setAside } }: { status: IngestStatus }): ReactNode {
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
          but no rule has seen it.
        </Notice>
      )}
    </>
  );
}

export function IngestHealth({ status }: { status: IngestStatus }): ReactNode {
  const { spans, lastSpanAt, pendingAnalysis, rejections, setAside } = status;
  const rejected = rejections.reduce((sum, { count }) => sum + count, 0);
  return (
    <Card
      title="Ingest health"
      action={
        rejected + setAside > 0 ? (
          <Badge tone="warn">Some data was left out</Badge>
        ) : (
          <Badge tone="good">Nothing left out</Badge>
        )
      }
    >
      <div className="flex flex-col gap-3 tabular-nums">
        <Properties
          entries={{
            'Last span': lastSpanAt && <Time value={lastSpanAt} />,
            'Spans stored': formatCount(spans),
            'Waiting for analysis': formatCount(pendingAnalysis),
            Rejected: formatCount(rejected),
            'Set aside': formatCount(setAside),
          }}
        />
        <IngestProblems status={status} />
      </div>
    </Card>
  );
}
