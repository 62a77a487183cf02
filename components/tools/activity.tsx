import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Card, Stat } from '@/components/ui/card';
import { type Point, type Series, TimeChart } from '@/components/ui/chart';
import { formatBytes, formatCount } from '@/components/ui/format';
import type { Tone } from '@/components/ui/tone';
import { Name } from '@/components/ui/visible-text';
import { groupBy } from '@/lib/collections';
import type { ActivityView } from '@/lib/tools/view-activity';
import { FindingLinks } from './finding-links';

const DESTINATION_TONES: Tone[] = ['accent', 'source-document', 'source-context', 'source-system'];

function shareOf(count: number, all: number): string {
  return new Intl.NumberFormat('en-US', { style: 'percent', maximumSignificantDigits: 2 }).format(all && count / all);
}

/** Changes that fall into one bucket share one mark. */
function marksOf({ changes, points }: ActivityView): { time: number; label: string }[] {
  const byBucket = groupBy(changes, (change) => points.findLast(({ time }) => time <= change.time)?.time);
  return [...byBucket].map(([time, own]) => ({
    time,
    label: `v${own[0]?.number}${own[1] ? `–${own.at(-1)?.number}` : ''}`,
  }));
}

function destinationChart({ points, destinations, destinationCount }: ActivityView): {
  points: Point[];
  series: Series[];
} {
  const top = destinations.slice(0, DESTINATION_TONES.length);
  const series = top.map(
    ({ domain }, at): Series => ({ key: `d${at}`, label: domain, tone: DESTINATION_TONES[at] ?? 'muted' }),
  );
  return {
    series: destinationCount > top.length ? [...series, { key: 'others', label: 'Others', tone: 'low' }] : series,
    points: points.map(({ time, sent }, bucket) => {
      const counts = top.map(({ counts: own }) => own[bucket] ?? 0);
      const others = counts.reduce((rest, count) => rest - count, sent);
      return { time, others, ...Object.fromEntries(counts.map((count, at) => [`d${at}`, count])) };
    }),
  };
}

function Destinations({ view }: { view: ActivityView }): ReactNode {
  if (view.destinationCount === 0) return <p className="m-auto py-8 text-muted">No call named a destination.</p>;
  const rest = view.destinations.slice(DESTINATION_TONES.length);
  return (
    <>
      <TimeChart label="Destinations" kind="bars" height={160} events={marksOf(view)} {...destinationChart(view)} />
      {rest.length > 0 && (
        <p className="mt-2 flex flex-wrap gap-1">
          {rest.map(({ domain, calls }) => (
            <Badge key={domain}>
              <Name>{domain}</Name> {formatCount(calls)}
            </Badge>
          ))}
        </p>
      )}
    </>
  );
}

export function Activity({ project, view }: { project: string; view: ActivityView }): ReactNode {
  const { calls = 0, failed = 0, dirty = 0, meanSize, largestSize } = view.totals ?? {};
  // A bucket with no arguments has no size, so the line skips it.
  const chart = { points: view.points as unknown as Point[], events: marksOf(view), height: 160 };
  const errors = view.errors.items.map(({ count, lastSeenAt, ...error }) => ({
    ...error,
    time: lastSeenAt,
    lead: <span className="w-12 shrink-0 text-muted tabular-nums">{formatCount(count)} ×</span>,
  }));
  return (
    <>
      <div className="grid grid-cols-2 gap-4 lg:grid-cols-4">
        <Stat label="Calls" value={formatCount(calls)} />
        <Stat
          label="Failed"
          value={shareOf(failed, calls)}
          detail={`${formatCount(failed)} of ${formatCount(calls)}`}
        />
        <Stat label="Dirty" value={shareOf(dirty, calls)} detail={`${formatCount(dirty)} of ${formatCount(calls)}`} />
        <Stat
          label="Mean argument size"
          value={meanSize ? formatBytes(meanSize) : '–'}
          detail={largestSize ? `The largest was ${formatBytes(largestSize)}` : 'No arguments were captured'}
        />
      </div>
      <div className="grid gap-4 lg:grid-cols-2">
        <Card title="Calls">
          <TimeChart label="Calls" kind="bars" series={[{ key: 'calls', label: 'Calls', tone: 'accent' }]} {...chart} />
        </Card>
        <Card title="Argument size, in bytes">
          <TimeChart
            label="Argument size"
            kind="lines"
            series={[
              { key: 'meanSize', label: 'Mean', tone: 'accent' },
              { key: 'largestSize', label: 'Largest', tone: 'low' },
            ]}
            {...chart}
          />
        </Card>
        <Card title="Failed and dirty results">
          {failed + dirty === 0 ? (
            <p className="m-auto py-8 text-muted">No result failed or was dirty.</p>
          ) : (
            <TimeChart
              label="Failed and dirty results"
              kind="bars"
              series={[
                { key: 'failed', label: 'Failed', tone: 'high' },
                { key: 'dirty', label: 'Dirty', tone: 'medium' },
              ]}
              {...chart}
            />
          )}
        </Card>
        <Card title="Destinations">
          <Destinations view={view} />
        </Card>
      </div>
      <Card
        flush
        title="Errors that reached a reply"
        description={view.errors.isPartial && 'Only the latest are counted.'}
      >
        {errors.length === 0 && (
          <p className="px-4 py-3 text-muted">No detail of this tool's errors was found in a reply.</p>
        )}
        <FindingLinks project={project} items={errors} />
      </Card>
    </>
  );
}
