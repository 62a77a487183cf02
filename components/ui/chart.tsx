'use client';

import type { ReactNode } from 'react';
import { Bar, CartesianGrid, ComposedChart, Line, ReferenceLine, Tooltip, XAxis, YAxis } from 'recharts';
import { Dot } from './badge';
import { formatCompact, formatCount } from './format';
import { formatTime, useTimeZone } from './time';
import { colorOf, fillOf, type Tone } from './tone';

export interface Series {
  key: string;
  label: string;
  tone: Tone;
}

/** One bucket: its start in epoch milliseconds, and a value for each series. */
export type Point = { time: number } & Record<string, number>;

interface TimeChartProps {
  label: string;
  /** Bars are stacked. */
  kind: 'bars' | 'lines';
  /** For bars, evenly spaced, with the empty buckets included. */
  points: Point[];
  series: Series[];
  height?: number;
  threshold?: { value: number; label: string };
  /** Moments to mark, such as a change of definition. */
  events?: { time: number; label: string }[];
}

const TICK = { fill: 'var(--color-faint)', fontSize: 11 };
const TWO_DAYS = 48 * 3_600_000;

/** Where a line's axis may have ticks, since its points need not fall on round times. */
function roundTimes(start: number, span: number): number[] {
  const step = 60_000 * ([1, 5, 15, 60].find((minutes) => span < minutes * 60_000 * 200) ?? 360);
  const first = Math.ceil(start / step) * step;
  return Array.from({ length: Math.floor((start + span - first) / step) + 1 }, (_, index) => first + index * step);
}

function Readout({ point, series }: { point: Point | undefined; series: Series[] }): ReactNode {
  const zone = useTimeZone();
  if (!point) return null;
  return (
    <div className="floating flex min-w-40 flex-col gap-1 px-3 py-2 text-xs">
      <span className="text-muted">{formatTime(point.time, zone, 'short')}</span>
      {series.map(({ key, label, tone }) => (
        <span key={key} className="flex items-center gap-2">
          <Dot tone={tone} />
          <span className="flex-1">{label}</span>
          <span className="font-medium tabular-nums">{formatCount(point[key] ?? 0)}</span>
        </span>
      ))}
    </div>
  );
}

export function TimeChart({
  label,
  kind,
  points,
  series,
  height = 200,
  threshold,
  events = [],
}: TimeChartProps): ReactNode {
  const zone = useTimeZone();
  const span = (points.at(-1)?.time ?? 0) - (points[0]?.time ?? 0);
  const tickOf = (time: number): string => formatTime(time, zone, span > TWO_DAYS ? 'day' : 'hour');
  const times = kind === 'bars' ? points.map(({ time }) => time) : roundTimes(points[0]?.time ?? 0, span);
  const ticks = times.filter((time, index) => index === 0 || tickOf(time) !== tickOf(times[index - 1] ?? 0));
  return (
    <figure aria-label={label} className="flex flex-col gap-2">
      <ComposedChart
        responsive
        title={label}
        data={points}
        style={{ width: '100%', height }}
        margin={{ top: 18, right: 8 }}
        barCategoryGap="18%"
      >
        <CartesianGrid vertical={false} stroke="var(--color-line)" />
        <XAxis
          dataKey="time"
          {...(kind === 'lines' && { type: 'number', domain: ['dataMin', 'dataMax'] })}
          ticks={ticks}
          tickFormatter={tickOf}
          tick={TICK}
          tickLine={false}
          stroke="var(--color-line-strong)"
          minTickGap={36}
          height={22}
        />
        <YAxis
          tickFormatter={formatCompact}
          tick={TICK}
          tickLine={false}
          axisLine={false}
          allowDecimals={points.some((point) => series.some(({ key }) => !Number.isInteger(point[key] ?? 0)))}
          width={40}
        />
        <Tooltip
          isAnimationActive={false}
          cursor={{ stroke: 'var(--color-line-strong)' }}
          content={({ payload }) => <Readout point={payload[0]?.payload} series={series} />}
        />
        {series.map(({ key, tone }) =>
          kind === 'bars' ? (
            <Bar key={key} dataKey={key} stackId="all" fill={fillOf(tone)} maxBarSize={28} isAnimationActive={false} />
          ) : (
            <Line
              key={key}
              dataKey={key}
              stroke={fillOf(tone)}
              strokeWidth={1.5}
              connectNulls
              dot={points.filter((point) => point[key] != null).length === 1}
              isAnimationActive={false}
            />
          ),
        )}
        {threshold && (
          <ReferenceLine
            y={threshold.value}
            ifOverflow="extendDomain"
            stroke={colorOf('bad')}
            strokeDasharray="4 3"
            label={{ ...TICK, value: threshold.label, position: 'insideBottomRight' }}
          />
        )}
        {events.map((event) => (
          <ReferenceLine
            key={event.time}
            x={points.findLast(({ time }) => time <= event.time)?.time}
            stroke={colorOf('muted')}
            strokeDasharray="2 3"
            label={{ ...TICK, value: event.label, position: 'insideTopLeft' }}
          />
        ))}
      </ComposedChart>
      <figcaption className="flex flex-wrap gap-x-4 text-muted text-xs">
        {series.map(({ key, label: name, tone }) => (
          <span key={key} className="flex items-center gap-1.5">
            <Dot tone={tone} />
            {name}
          </span>
        ))}
        <span className="ml-auto text-faint">{zone}</span>
      </figcaption>
    </figure>
  );
}
