'use client';

import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '@/components/ui/button';
import { Select } from '@/components/ui/select';
import type { Paging } from '@/lib/views/session/conversation';
import { useSession } from './session-context';

export function TurnPager({ index, pages }: Paging): ReactNode {
  const { change } = useSession();
  if (pages.length < 2) return null;
  const go = (to: number): void => change({ at: pages[to]?.step });
  const options = pages.map(({ firstTurn, lastTurn }, page) => ({
    value: String(page),
    label: firstTurn === lastTurn ? `Turn ${firstTurn}, page ${page + 1}` : `Turns ${firstTurn}–${lastTurn}`,
  }));
  return (
    <nav aria-label="Turns" className="flex h-11 shrink-0 items-center justify-center gap-1 border-t">
      <IconButton label="Earlier turns" disabled={index === 0} onClick={() => go(index - 1)}>
        <ChevronLeft />
      </IconButton>
      <Select
        aria-label="Turns shown"
        className="min-w-40"
        options={options}
        value={String(index)}
        onValueChange={(page) => go(Number(page))}
      />
      <IconButton label="Later turns" disabled={index === pages.length - 1} onClick={() => go(index + 1)}>
        <ChevronRight />
      </IconButton>
    </nav>
  );
}
