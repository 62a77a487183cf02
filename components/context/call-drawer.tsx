'use client';

import { ChevronDown, ChevronLeft, ChevronRight, ChevronUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, IconButton } from '@/components/ui/button';
import { Drawer } from '@/components/ui/drawer';
import { formatCount } from '@/components/ui/format';
import { useShortcut } from '@/components/ui/use-shortcut';
import { useUrlState } from '@/components/ui/use-url-state';
import { callId } from '@/lib/context/paths';

interface CallDrawerProps {
  sessionKey: string;
  number: number;
  /** How many calls the session has. */
  of: number;
  /** The calls of the list's page, in order. */
  ids: string[];
  links: ReactNode;
  children: ReactNode;
}

export function CallDrawer({ sessionKey, number, of, ids, links, children }: CallDrawerProps): ReactNode {
  const { values, set, pending } = useUrlState(['call'], 'replace');
  const stepTo = (call: string | false | undefined): (() => void) | undefined =>
    values.call && call ? () => set({ call }) : undefined;
  const position = ids.indexOf(values.call ?? '');
  const [above, below] = [stepTo(ids[position - 1]), stepTo(position >= 0 && ids[position + 1])];
  const earlier = stepTo(number > 1 && callId({ sessionKey, number: number - 1 }));
  const later = stepTo(number < of && callId({ sessionKey, number: number + 1 }));
  useShortcut('k', above);
  useShortcut('j', below);
  useShortcut('ArrowLeft', earlier);
  useShortcut('ArrowRight', later);
  if (!values.call) return null;
  return (
    <Drawer
      title={`Model call ${formatCount(number)} of ${formatCount(of)} in its session`}
      onClose={() => set({ call: null })}
      actions={
        <>
          <IconButton label="Previous row" shortcut="K" disabled={!above} onClick={above}>
            <ChevronUp />
          </IconButton>
          <IconButton label="Next row" shortcut="J" disabled={!below} onClick={below}>
            <ChevronDown />
          </IconButton>
        </>
      }
      footer={
        <>
          <Button disabled={!earlier} onClick={earlier} aria-keyshortcuts="ArrowLeft">
            <ChevronLeft />
            Earlier call
          </Button>
          <Button disabled={!later} onClick={later} aria-keyshortcuts="ArrowRight" className="mr-auto">
            Later call
            <ChevronRight />
          </Button>
          {links}
        </>
      }
    >
      <div aria-busy={pending} className="flex flex-col gap-6 transition-opacity aria-busy:opacity-50">
        {children}
      </div>
    </Drawer>
  );
}
