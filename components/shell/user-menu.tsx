'use client';

import { LogOut, UserRound } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { signOut } from '@/components/access/call-auth';
import { Menu, MenuChoice, MenuItem, MenuLabel, MenuSeparator } from '@/components/ui/menu';
import { NAV_ROW } from './nav-link';
import { applyTheme, THEMES } from './theme';
import { useProject } from './use-project';

export interface ShellUser {
  name: string;
  email: string;
}

/** Mounted each time the menu opens, so it reads the theme in force. */
function ThemeChoice(): ReactNode {
  return <MenuChoice value={document.documentElement.dataset.theme} onValueChange={applyTheme} options={THEMES} />;
}

export function UserMenu({ user }: { user: ShellUser }): ReactNode {
  const { base } = useProject();
  const name = user.name || user.email;
  return (
    <Menu
      side="top"
      trigger={
        <button type="button" className={`${NAV_ROW} w-full`}>
          <span
            aria-hidden
            className="-ml-0.5 grid size-5 shrink-0 place-items-center rounded-full bg-accent/15 text-2xs text-accent uppercase"
          >
            {[...name][0]}
          </span>
          <span className="sr-only">Account:</span>
          <span className="truncate">{name}</span>
        </button>
      }
    >
      <MenuLabel>{user.email}</MenuLabel>
      <MenuItem asChild>
        <Link href={`${base}/account`}>
          <UserRound />
          Account
        </Link>
      </MenuItem>
      <MenuSeparator />
      <MenuLabel>Theme</MenuLabel>
      <ThemeChoice />
      <MenuSeparator />
      <MenuItem onSelect={() => signOut()}>
        <LogOut />
        Sign out
      </MenuItem>
    </Menu>
  );
}
