'use client';

import { ChevronDown, ChevronUp } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { IconButton } from '@/components/ui/button';
import { Drawer } from '@/components/ui/drawer';
import { formatCount } from '@/components/ui/format';
import { useShortcut } from '@/components/ui/use-shortcut';
import { useUrlState } from '@/components/ui/use-url-state';
import type { Neighbour, Neighbours } from '@/lib/alerts/neighbours';
import { useTriage } from './triage-context';

interface AlertDrawerProps {
  title: ReactNode;
  id: string;
  /** The alerts of the list's page, in order. */
  listed: string[];
  neighbours: Neighbours;
  total: number;
  sessionHref?: string;
  footer?: ReactNode;
  children: ReactNode;
}

export function AlertDrawer({
  title,
  id,
  listed,
  neighbours,
  total,
  sessionHref,
  footer,
  children,
}: AlertDrawerProps): ReactNode {
  const { values, set, pending } = useUrlState(['alert', 'finding', 'cursor'], 'replace');
  const router = useRouter();
  // Keys may come faster than the server answers. Until it has, the page at hand says what lies on either side.
  function stepTo(served: Neighbour | undefined, by: 1 | -1): (() => void) | undefined {
    const index = listed.indexOf(values.alert ?? '');
    const alert = index < 0 ? undefined : listed[index + by];
    const to = values.alert === id ? served : alert && { alert };
    return to ? () => set({ ...to, finding: null }) : undefined;
  }
  const previous = stepTo(neighbours.previous, -1);
  const next = stepTo(neighbours.next, 1);
  const isAsking = useTriage()?.isAsking;
  useShortcut('k', isAsking ? undefined : previous);
  useShortcut('j', isAsking ? undefined : next);
  useShortcut('o', sessionHref && !pending && !isAsking ? () => router.push(sessionHref) : undefined);
  if (!values.alert) return null;
  return (
    <Drawer
      title={title}
      footer={footer}
      onClose={() => set({ alert: null, finding: null })}
      actions={
        <>
          {neighbours.position && (
            <span className="px-1 text-faint text-xs tabular-nums max-sm:hidden">
              {formatCount(neighbours.position)} of {formatCount(total)}
            </span>
          )}
          <IconButton label="Previous alert" shortcut="K" disabled={!previous} onClick={previous}>
            <ChevronUp />
          </IconButton>
          <IconButton label="Next alert" shortcut="J" disabled={!next} onClick={next}>
            <ChevronDown />
          </IconButton>
        </>
      }
    >
      <div aria-busy={pending} className="flex flex-col gap-6 transition-opacity aria-busy:opacity-50">
        {children}
      </div>
    </Drawer>
  );
}
