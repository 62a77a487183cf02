import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';
import { SEVERITIES, type Severity } from '@/lib/rules/types';
import { capitalise } from './format';
import { colorOf, fillOf, type Tone, toneStyle } from './tone';

export function Badge({ tone = 'muted', className, ...props }: ComponentProps<'span'> & { tone?: Tone }): ReactNode {
  return (
    <span
      style={toneStyle(tone)}
      className={clsx(
        'tinted inline-flex h-5 shrink-0 items-center gap-1 whitespace-nowrap rounded px-1.5 align-middle font-medium text-xs [&>.lucide]:size-3',
        className,
      )}
      {...props}
    />
  );
}

/** Rising bars, so that severity reads without colour too. */
export function SeverityIcon({ severity }: { severity: Severity }): ReactNode {
  const rank = SEVERITIES.indexOf(severity);
  return (
    <svg viewBox="0 0 11 11" className="size-2.75 shrink-0" fill={colorOf(severity)} aria-hidden="true">
      {SEVERITIES.map((name, bar) => (
        <rect
          key={name}
          x={bar * 3}
          y={7.5 - bar * 2.5}
          width={2}
          height={3.5 + bar * 2.5}
          rx={0.6}
          opacity={bar <= rank ? 1 : 0.25}
        />
      ))}
    </svg>
  );
}

export function SeverityBadge({ severity }: { severity: Severity }): ReactNode {
  return (
    <Badge tone={severity}>
      <SeverityIcon severity={severity} />
      {capitalise(severity)}
    </Badge>
  );
}

export function Dot({ tone, pulse }: { tone: Tone; pulse?: boolean }): ReactNode {
  return (
    <span
      style={{ background: fillOf(tone) }}
      className={clsx('inline-block size-2 shrink-0 rounded-full', pulse && 'animate-pulse')}
    />
  );
}
