'use client';

import Link from 'next/link';
import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import { isCurrent, type Screen } from './screens';
import { useProject } from './use-project';

export const NAV_ROW = 'flex h-8 items-center gap-2.5 whitespace-nowrap rounded-md px-2 font-medium hover:bg-hover';

export function NavLink({
  screen,
  onClick,
  children,
}: {
  screen: Screen;
  onClick?: () => void;
  children: ReactNode;
}): ReactNode {
  const { base } = useProject();
  const current = isCurrent(usePathname(), base, screen);
  return (
    <Link
      href={base + screen.path}
      onClick={onClick}
      aria-current={current ? 'page' : undefined}
      className={`${NAV_ROW} text-muted aria-[current=page]:bg-ink/7 aria-[current=page]:text-ink`}
    >
      {children}
    </Link>
  );
}
