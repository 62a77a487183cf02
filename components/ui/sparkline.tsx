import type { ReactNode } from 'react';
import { colorOf, type Tone } from './tone';

const HEIGHT = 20;

/** Plain SVG, because a table draws one in every row. */
export function Sparkline({
  values,
  label,
  tone = 'muted',
}: {
  values: number[];
  label: string;
  tone?: Tone;
}): ReactNode {
  const peak = Math.max(1, ...values);
  const bars = values.map(
    (value, index) => `M${index * 5 + 1.5} ${HEIGHT}v-${value ? Math.max(3, (value / peak) * HEIGHT) : 0.5}`,
  );
  return (
    <svg role="img" aria-label={label} width={values.length * 5} height={HEIGHT}>
      <path d={bars.join('')} stroke={colorOf(tone)} strokeWidth={3} opacity={0.8} />
    </svg>
  );
}
