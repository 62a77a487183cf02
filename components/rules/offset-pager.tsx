'use client';

import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '@/components/ui/button';
import { formatCount } from '@/components/ui/format';
import { useUrlState } from '@/components/ui/use-url-state';

export interface Paged<Item> {
  items: Item[];
  total: number;
  offset: number;
  limit: number;
}

/** For one of several lists on a page: each keeps its offset in a parameter of its own. */
export function OffsetPager({ param, label, page }: { param: string; label: string; page: Paged<unknown> }): ReactNode {
  const { set } = useUrlState([param], 'replace');
  const { total, offset, limit } = page;
  if (offset === 0 && total <= limit) return null;
  const end = Math.min(total, offset + limit);
  const turnTo = (start: number): void => set({ [param]: start > 0 ? String(start) : null });
  return (
    <nav aria-label={label} className="flex items-center gap-1 border-t py-1.5 pr-3 pl-4">
      <span className="flex-1 text-muted text-xs tabular-nums">
        {formatCount(Math.min(offset + 1, end))} to {formatCount(end)} of {formatCount(total)}
      </span>
      <IconButton label="Previous" disabled={offset === 0} onClick={() => turnTo(Math.min(offset, total) - limit)}>
        <ChevronLeft />
      </IconButton>
      <IconButton label="Next" disabled={end === total} onClick={() => turnTo(end)}>
        <ChevronRight />
      </IconButton>
    </nav>
  );
}
