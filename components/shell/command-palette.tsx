'use client';

import { Command } from 'cmdk';
import { Folder, LogOut, type LucideIcon, Search, Settings, SunMoon, UserRound } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { Dialog } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import { signOut } from '@/components/access/call-auth';
import { SearchCommand } from '@/components/search/search-command';
import { SCRIM } from '@/components/ui/dialog';
import type { Permission } from '@/lib/access/access';
import { projectPath } from '@/lib/views/paths';
import type { ProjectChoice } from './project-switcher';
import { allowed, SCREENS, SETTINGS_SCREENS } from './screens';
import { applyTheme, THEMES } from './theme';
import { useProject } from './use-project';

interface Entry {
  label: string;
  icon: LucideIcon;
  run: () => void;
}

interface CommandPaletteProps {
  projects: ProjectChoice[];
  permissions: Permission[];
  onClose: () => void;
}

export function CommandPalette({ projects, permissions, onClose }: CommandPaletteProps): ReactNode {
  const { project, base } = useProject();
  const router = useRouter();
  const [typed, setTyped] = useState('');
  const canSearch = permissions.includes('read-content');
  const go = (href: string) => (): void => router.push(href);

  const groups: Record<string, Entry[]> = {
    'Go to': [
      ...allowed(SCREENS, permissions).map(({ label, icon, path }) => ({ label, icon, run: go(base + path) })),
      ...allowed(SETTINGS_SCREENS, permissions).map(({ label, path }) => ({
        label: `Settings: ${label}`,
        icon: Settings,
        run: go(base + path),
      })),
    ],
    'Switch project': projects
      .filter(({ slug }) => slug !== project)
      .map(({ slug, name }) => ({ label: name, icon: Folder, run: go(projectPath(slug)) })),
    Account: [
      { label: 'Account: password and two-factor', icon: UserRound, run: go(`${base}/account`) },
      ...THEMES.map(({ value, label }) => ({ label: `Theme: ${label}`, icon: SunMoon, run: () => applyTheme(value) })),
      { label: 'Sign out', icon: LogOut, run: () => signOut() },
    ],
  };

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className={SCRIM} />
        <Dialog.Content
          aria-describedby={undefined}
          className="floating fixed inset-x-3 top-[14vh] mx-auto max-w-xl animate-appear"
        >
          <Dialog.Title className="sr-only">Commands</Dialog.Title>
          <Command loop label="Commands">
            <div className="flex items-center gap-2.5 border-b px-4">
              <Search className="text-faint" />
              <Command.Input
                value={typed}
                onValueChange={setTyped}
                placeholder={canSearch ? 'Paste a value, or go to a screen' : 'Go to a screen or run a command'}
                className="h-12 flex-1 text-base outline-none placeholder:text-faint"
              />
            </div>
            <Command.List className="max-h-96 overflow-y-auto p-2">
              {!canSearch && <Command.Empty className="py-8 text-center text-muted">No command matches.</Command.Empty>}
              {Object.entries(groups)
                .filter(([, entries]) => entries.length > 0)
                .map(([heading, entries]) => (
                  <Command.Group
                    key={heading}
                    heading={<div className="px-2 py-1.5 text-faint text-xs">{heading}</div>}
                    value={heading}
                  >
                    {entries.map(({ label, icon: Icon, run }) => (
                      <Command.Item
                        key={label}
                        className="menu-row"
                        onSelect={() => {
                          onClose();
                          run();
                        }}
                      >
                        <Icon className="text-muted" />
                        {label}
                      </Command.Item>
                    ))}
                  </Command.Group>
                ))}
              {canSearch && typed.trim() && <SearchCommand text={typed.trim()} onClose={onClose} />}
            </Command.List>
          </Command>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
