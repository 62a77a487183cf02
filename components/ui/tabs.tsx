'use client';

import clsx from 'clsx';
import Link from 'next/link';
import { Tabs as Radix } from 'radix-ui';
import type { ReactNode } from 'react';
import { formatCount } from './format';

const BAR = 'flex shrink-0 gap-5 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)]';
const TAB =
  'flex h-10 items-center gap-1.5 whitespace-nowrap border-transparent border-b-2 pt-0.5 font-medium text-muted -outline-offset-2 hover:text-ink aria-selected:border-accent aria-selected:text-ink aria-[current=page]:border-accent aria-[current=page]:text-ink';

/** For content that is already on the page. */
export function Tabs({ label, tabs }: { label: string; tabs: { label: string; content: ReactNode }[] }): ReactNode {
  return (
    <Radix.Root defaultValue="0">
      <Radix.List aria-label={label} className={BAR}>
        {tabs.map((tab, index) => (
          <Radix.Trigger key={tab.label} value={String(index)} className={TAB}>
            {tab.label}
          </Radix.Trigger>
        ))}
      </Radix.List>
      {tabs.map((tab, index) => (
        <Radix.Content key={tab.label} value={String(index)} className="pt-3">
          {tab.content}
        </Radix.Content>
      ))}
    </Radix.Root>
  );
}

interface LinkTabsProps {
  label: string;
  tabs: { label: string; href: string; current: boolean; count?: number }[];
  className?: string;
}

/** For views that each have a URL. */
export function LinkTabs({ label, tabs, className }: LinkTabsProps): ReactNode {
  return (
    <nav aria-label={label} className={clsx(BAR, className)}>
      {tabs.map((tab) => (
        <Link key={tab.href} href={tab.href} aria-current={tab.current ? 'page' : undefined} className={TAB}>
          {tab.label}
          {tab.count !== undefined && <span className="text-faint text-xs tabular-nums">{formatCount(tab.count)}</span>}
        </Link>
      ))}
    </nav>
  );
}
