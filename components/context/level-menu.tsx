'use client';

import { ChevronDown } from 'lucide-react';
import { type ReactNode, useTransition } from 'react';
import { setLevelAction } from '@/app/p/[project]/context/actions';
import { useProject } from '@/components/shell/use-project';
import { capitalise } from '@/components/ui/format';
import { Menu, MenuChoice, MenuLabel } from '@/components/ui/menu';
import { useToast } from '@/components/ui/toast';
import type { FieldSummary } from '@/lib/context/summarise-fields';
import { UNSET } from '@/lib/context/types';
import { CONTEXT_LEVELS } from '@/lib/session/types';
import { LevelBadge } from './level';

const LEVELS = CONTEXT_LEVELS.map((value) => ({ value, label: capitalise(value) }));

export function LevelMenu({ field: { agent, name, level, levelIsSet, inferred } }: { field: FieldSummary }): ReactNode {
  const { project } = useProject();
  const toast = useToast();
  const [pending, startTransition] = useTransition();

  async function save(chosen: string): Promise<void> {
    const form = new FormData();
    for (const [key, value] of Object.entries({ agent, field: name, level: chosen })) form.set(key, value);
    const result = await setLevelAction(project, form).catch(() => undefined);
    if (result?.ok) toast('Level saved');
    else toast(result?.message ?? 'The level could not be saved.', { failed: true });
  }

  const trigger = (
    <button
      type="button"
      aria-label={`Level of ${name}: ${level ?? 'no level'}`}
      data-pending={pending || undefined}
      className="relative z-1 flex items-center gap-1 rounded"
    >
      <LevelBadge level={level} />
      <ChevronDown className="size-3 text-faint" />
    </button>
  );
  return (
    <Menu trigger={trigger} onKeyDown={(event) => event.stopPropagation()}>
      <MenuLabel>For every call of {agent}</MenuLabel>
      <MenuChoice
        options={[{ value: UNSET, label: inferred ? 'No level' : 'As the agent declares' }, ...LEVELS]}
        value={levelIsSet ? level : UNSET}
        onValueChange={(chosen) => startTransition(() => save(chosen))}
      />
    </Menu>
  );
}
