'use client';

import { type ReactNode, useTransition } from 'react';
import { useToast } from '@/components/ui/toast';

/** Fetches what was cut from a long text or list. */
export function MoreButton({ load, children }: { load: () => Promise<void>; children: ReactNode }): ReactNode {
  const [pending, startTransition] = useTransition();
  const toast = useToast();
  return (
    <button
      type="button"
      disabled={pending}
      onClick={() =>
        startTransition(() => load().catch(() => toast('Could not load more. Try again.', { failed: true })))
      }
      className="mx-0.5 select-none whitespace-nowrap rounded bg-hover px-1.5 py-px font-sans text-muted text-xs hover:text-ink disabled:animate-pulse"
    >
      {children}
    </button>
  );
}

/** The window after growing by `step` on one side. Past `most` it slides, so the page never holds everything. */
export function grow(
  start: number,
  end: number,
  side: 'before' | 'after',
  step: number,
  most: number,
): [number, number] {
  if (side === 'after') return [Math.max(start, end + step - most), end + step];
  const first = Math.max(0, start - step);
  return [first, Math.min(end, first + most)];
}
