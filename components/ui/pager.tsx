'use client';

import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from './button';
import { useUrlState } from './use-url-state';

/** Pages by the `cursor` parameter. The children say what is listed, as in "1,204 sessions". */
export function Pager({ nextCursor, children }: { nextCursor: string | null; children?: ReactNode }): ReactNode {
  const { values, set, pending } = useUrlState(['cursor']);
  // A keyset cursor leads only forward, so remember the way back. A link straight to a later page has none.
  const [cameFrom, setCameFrom] = useState<ReadonlyMap<string, string | null>>(new Map());
  const { cursor } = values;

  function next(): void {
    if (!nextCursor) return;
    setCameFrom(new Map(cameFrom).set(nextCursor, cursor));
    set({ cursor: nextCursor });
  }

  return (
    <nav
      aria-label="Pages"
      data-pending={pending || undefined}
      className="flex h-11 shrink-0 items-center gap-2 border-t px-4 sm:px-6"
    >
      <span className="flex-1 text-muted text-xs">{children}</span>
      {(cursor || nextCursor) && (
        <>
          <Button
            size="sm"
            disabled={!cursor || pending}
            onClick={() => set({ cursor: cameFrom.get(cursor ?? '') ?? null })}
          >
            <ChevronLeft />
            {cursor && !cameFrom.has(cursor) ? 'First' : 'Previous'}
          </Button>
          <Button size="sm" disabled={!nextCursor || pending} onClick={next}>
            Next
            <ChevronRight />
          </Button>
        </>
      )}
    </nav>
  );
}
