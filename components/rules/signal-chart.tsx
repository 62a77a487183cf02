'use client';

import { type ReactNode, useState } from 'react';
import { type Series, TimeChart } from '@/components/ui/chart';
import { capitalise, formatCount } from '@/components/ui/format';
import { Select } from '@/components/ui/select';
import type { Signal } from '@/lib/tuning/backtest/outcome';

const nameOf = ({ agent, tool, environment }: Signal['series'][number]): string =>
  [tool, agent, environment].filter(Boolean).join(' · ') || 'Unnamed agent';

/** One tool or agent at a time, starting with the one that came nearest to its threshold. */
export function SignalChart({ signal: { unit, series } }: { signal: Signal }): ReactNode {
  const [chosen, setChosen] = useState<string>();
  const shown = series.find((one) => nameOf(one) === chosen) ?? series[0];
  if (!shown) {
    return (
      <p className="text-faint">No signal in this period: the monitor is off, is still learning, or saw too little.</p>
    );
  }
  const points = shown.points.map(({ time, value, threshold }) => ({ time, value, threshold }));
  const [level, ...otherLevels] = new Set(points.map(({ threshold }) => threshold));
  // A threshold that follows a baseline moves, and is drawn like the signal.
  const isLevel = level !== undefined && otherLevels.length === 0;
  const lines: Series[] = [{ key: 'value', label: capitalise(unit), tone: 'accent' }];
  return (
    <div className="flex flex-col gap-2">
      <Select
        aria-label="Series"
        className="max-w-full self-start"
        options={[...new Set(series.map(nameOf))].map((name) => ({ value: name, label: name }))}
        value={nameOf(shown)}
        onValueChange={setChosen}
      />
      <TimeChart
        label="Signal and threshold"
        kind="lines"
        points={points}
        series={isLevel ? lines : [...lines, { key: 'threshold', label: 'Threshold', tone: 'bad' }]}
        threshold={isLevel ? { value: level, label: `Threshold ${formatCount(level)}` } : undefined}
      />
    </div>
  );
}
