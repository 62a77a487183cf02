'use client';

import { ChevronDown, ChevronUp } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { IconButton } from '@/components/ui/button';
import { Drawer } from '@/components/ui/drawer';
import { useShortcut } from '@/components/ui/use-shortcut';
import { useUrlState } from '@/components/ui/use-url-state';
import { useTriage } from './triage-context';

interface AlertDrawerProps {
  title: ReactNode;
  /** The alerts of the list's page, in order. */
  ids: string[];
  sessionHref?: string;
  footer?: ReactNode;
  children: ReactNode;
}

export function AlertDrawer({ title, ids, sessionHref, footer, children }: AlertDrawerProps): ReactNode {
  const { values, set, pending } = useUrlState(['alert', 'finding'], 'replace');
  const router = useRouter();
  const position = ids.indexOf(values.alert ?? '');
  const stepTo = (alert: string | undefined): (() => void) | undefined =>
    values.alert && alert ? () => set({ alert, finding: null }) : undefined;
  const previous = stepTo(ids[position - 1]);
  const next = stepTo(ids[position + 1]);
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
          {position >= 0 && (
            <span className="px-1 text-faint text-xs tabular-nums max-sm:hidden">
              {position + 1} of {ids.length}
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
