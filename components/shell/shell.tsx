'use client';

import { Menu as MenuIcon, Search } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { type ReactNode, useEffect, useState } from 'react';
import { Button } from '@/components/ui/button';
import { SCRIM } from '@/components/ui/dialog';
import { Kbd } from '@/components/ui/kbd';
import type { Permission } from '@/lib/access/access';
import { CommandPalette } from './command-palette';
import { Logo } from './logo';
import { NAV_ROW, NavLink } from './nav-link';
import { type ProjectChoice, ProjectSwitcher } from './project-switcher';
import { allowed, SCREENS } from './screens';
import { type ShellUser, UserMenu } from './user-menu';

interface ShellProps {
  user: ShellUser;
  projects: ProjectChoice[];
  permissions: Permission[];
  children: ReactNode;
}

export function Shell({ user, projects, permissions, children }: ShellProps): ReactNode {
  const [open, setOpen] = useState<'menu' | 'palette'>();
  const close = (): void => setOpen(undefined);

  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      if (event.key !== 'k' || !(event.metaKey || event.ctrlKey)) return;
      event.preventDefault();
      setOpen((current) => (current === 'palette' ? undefined : 'palette'));
    }
    window.addEventListener('keydown', onKey);
    return () => window.removeEventListener('keydown', onKey);
  }, []);

  const sidebar = (
    <div className="flex h-full w-54 flex-col gap-2 p-2">
      <ProjectSwitcher projects={projects} canAdd={permissions.includes('administer')} />
      <button
        type="button"
        onClick={() => setOpen('palette')}
        className={`${NAV_ROW} border bg-surface font-normal text-faint`}
      >
        <Search className="-ml-px" />
        <span className="flex-1 text-left">Search or go to…</span>
        <Kbd>⌘K</Kbd>
      </button>
      <nav aria-label="Screens" className="-m-1 flex flex-1 flex-col gap-px overflow-y-auto p-1">
        {allowed(SCREENS, permissions).map((screen) => (
          <NavLink key={screen.path} screen={screen} onClick={close}>
            <screen.icon />
            {screen.label}
          </NavLink>
        ))}
      </nav>
      <UserMenu user={user} />
    </div>
  );

  return (
    <div className="flex h-dvh max-lg:flex-col">
      <a href="#main" className="floating fixed top-2 left-2 px-3 py-2 not-focus:sr-only">
        Skip to content
      </a>
      <aside aria-label="Sidebar" className="max-lg:hidden print:hidden">
        {sidebar}
      </aside>
      <Dialog.Root open={open === 'menu'} onOpenChange={(opened) => setOpen(opened ? 'menu' : undefined)}>
        <header className="flex h-11 shrink-0 items-center gap-2 border-b px-2.5 lg:hidden print:hidden">
          <Dialog.Trigger asChild>
            <Button variant="ghost" size="icon" aria-label="Open navigation">
              <MenuIcon />
            </Button>
          </Dialog.Trigger>
          <Logo className="size-5" />
          <span className="flex-1 font-semibold">Headwater</span>
          <Button variant="ghost" size="icon" aria-label="Open commands" onClick={() => setOpen('palette')}>
            <Search />
          </Button>
        </header>
        <Dialog.Portal>
          <Dialog.Overlay className={SCRIM} />
          <Dialog.Content
            aria-describedby={undefined}
            className="fixed inset-y-0 left-0 z-50 animate-appear border-r bg-canvas"
          >
            <Dialog.Title className="sr-only">Navigation</Dialog.Title>
            {sidebar}
          </Dialog.Content>
        </Dialog.Portal>
      </Dialog.Root>
      <main
        id="main"
        tabIndex={-1}
        className="relative flex min-h-0 min-w-0 flex-1 flex-col overflow-clip bg-surface outline-none lg:my-2 lg:mr-2 lg:rounded-lg lg:border lg:shadow-xs"
      >
        {children}
      </main>
      {open === 'palette' && <CommandPalette projects={projects} permissions={permissions} onClose={close} />}
    </div>
  );
}
