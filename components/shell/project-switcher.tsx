'use client';

import { ChevronsUpDown, Plus } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { Menu, MenuChoice, MenuItem, MenuLabel, MenuSeparator } from '@/components/ui/menu';
import { projectPath } from '@/lib/views/paths';
import { Logo } from './logo';
import { useProject } from './use-project';

export interface ProjectChoice {
  slug: string;
  name: string;
}

export function ProjectSwitcher({ projects, canAdd }: { projects: ProjectChoice[]; canAdd: boolean }): ReactNode {
  const { project, base } = useProject();
  const router = useRouter();
  return (
    <Menu
      trigger={
        <button
          type="button"
          className="flex h-11 w-full items-center gap-2.5 rounded-md px-1.5 text-left hover:bg-hover"
        >
          <Logo className="size-7 shrink-0" />
          <span className="min-w-0 flex-1">
            <span className="block font-semibold leading-4">Headwater</span>
            <span className="block truncate text-muted text-xs">
              {projects.find(({ slug }) => slug === project)?.name}
            </span>
          </span>
          <ChevronsUpDown className="size-3.5 text-faint" />
        </button>
      }
    >
      <MenuLabel>Projects</MenuLabel>
      <MenuChoice
        value={project}
        onValueChange={(slug) => router.push(projectPath(slug))}
        options={projects.map(({ slug, name }) => ({ value: slug, label: name }))}
      />
      {canAdd && (
        <>
          <MenuSeparator />
          <MenuItem onSelect={() => router.push(`${base}/settings/projects`)}>
            <Plus />
            Add or rename
          </MenuItem>
        </>
      )}
    </Menu>
  );
}
