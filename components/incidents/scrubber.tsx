import type { ReactNode } from 'react';
import { colorOf, type Tone } from '@/components/ui/tone';

interface ScrubberProps {
  at: number;
  last: number;
  valueText: string;
  marks: { at: number; tone: Tone }[];
  onChange: (at: number) => void;
}

/** A native slider, unseen, over a track that shows where the value passed. */
export function Scrubber({ at, last, valueText, marks, onChange }: ScrubberProps): ReactNode {
  const share = (index: number): string => `${last > 0 ? (index / last) * 100 : 100}%`;
  return (
    <div className="relative mx-2 flex h-6 min-w-0 flex-1 items-center rounded px-2 outline-accent has-focus-visible:outline-2">
      <div className="relative h-1 flex-1 rounded-full bg-line-strong">
        <div style={{ width: share(at) }} className="h-full rounded-full bg-accent-solid" />
        {[...new Map(marks.map((mark) => [mark.at, mark.tone]))].map(([index, tone]) => (
          <span
            key={index}
            style={{ left: share(index), background: colorOf(tone) }}
            className="-translate-1/2 absolute top-1/2 h-3 w-1 rounded-full ring-2 ring-surface"
          />
        ))}
        <span
          style={{ left: share(at) }}
          className="-translate-1/2 absolute top-1/2 size-3.5 rounded-full border-2 border-accent-solid bg-white shadow-xs"
        />
      </div>
      <input
        type="range"
        aria-label="Position in the session"
        aria-valuetext={valueText}
        className="absolute inset-0 w-full cursor-pointer opacity-0"
        max={last}
        value={at}
        onChange={({ target }) => onChange(target.valueAsNumber)}
      />
    </div>
  );
}
