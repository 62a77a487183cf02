'use client';

import { UserRound, X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import { userKeyAction } from '@/app/p/[project]/context/actions';
import { useProject } from '@/components/shell/use-project';
import { Button } from '@/components/ui/button';
import { FilterBar, SelectFilter, TextFilter } from '@/components/ui/filters';
import { Form } from '@/components/ui/form';
import { capitalise } from '@/components/ui/format';
import { Input } from '@/components/ui/input';
import { optionsOf } from '@/components/ui/options';
import { useShortcut } from '@/components/ui/use-shortcut';
import { useUrlState } from '@/components/ui/use-url-state';
import type { FilterChoices } from '@/lib/context/choices';
import type { ContextView } from '@/lib/context/paths';
import { sinkLabel, UNSET } from '@/lib/context/types';
import { CONTEXT_LEVELS } from '@/lib/session/types';
import { useTrail } from './trail';
import { shortKey } from './wording';

const PARAMS = ['name', 'field', 'level', 'source', 'state', 'reached', 'declared', 'agent', 'user', 'session'];
const LEVELS = [
  ...CONTEXT_LEVELS.toReversed().map((value) => ({ value, label: capitalise(value) })),
  { value: UNSET, label: 'No level' },
];
const STATES = [
  { value: 'in-prompt', label: 'In prompt' },
  { value: 'withheld', label: 'Withheld' },
];

/** F comes here, and Enter or the down arrow goes on to the first field that matches. */
function FieldSearch(): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const waiting = useRef<number>(undefined);
  useShortcut('f', () => box.current?.querySelector('input')?.focus());
  useEffect(() => () => cancelAnimationFrame(waiting.current ?? 0), []);

  function focusFirstRow(): void {
    // The rows on the page may still be those of fewer letters.
    const shown = document.querySelector<HTMLElement>('[data-searched]')?.dataset.searched;
    const input = box.current?.querySelector('input');
    if (document.activeElement !== input) return;
    if (shown === input?.value) document.querySelector<HTMLElement>('[data-row-link]')?.focus();
    else waiting.current = requestAnimationFrame(focusFirstRow);
  }
  function onKeyDown({ key }: KeyboardEvent): void {
    if (key === 'Enter' || key === 'ArrowDown') focusFirstRow();
  }
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it hears the keys of the input inside it.
    <div ref={box} onKeyDown={onKeyDown}>
      <TextFilter param="name" label="Find a field (F)" />
    </div>
  );
}

function Chip({ param, label, value }: { param: string; label: string; value: string }): ReactNode {
  const { set } = useUrlState([param, 'cursor']);
  return (
    <Button aria-label={`Remove the filter ${label} ${value}`} onClick={() => set({ [param]: null, cursor: null })}>
      <span className="font-normal text-muted">{label}</span>
      <span className="max-w-48 truncate font-normal">{value}</span>
      <X className="size-3.5 text-faint" />
    </Button>
  );
}

/** The id is posted, and only its digest goes into the URL. */
function UserFilter(): ReactNode {
  const { project } = useProject();
  const { set } = useUrlState(['user', 'cursor']);
  return (
    <Form
      action={(form) => userKeyAction(project, form)}
      onDone={(user) => set({ user, cursor: null })}
      className="relative w-36"
    >
      <UserRound className="pointer-events-none absolute top-2 left-2.5 text-faint" />
      <Input required name="id" autoComplete="off" aria-label="User id" placeholder="User id" className="pl-8" />
    </Form>
  );
}

export function ContextFilters({ view, choices }: { view: ContextView; choices: FilterChoices }): ReactNode {
  const { field, reached, declared, user, session } = useTrail().filter;
  return (
    <FilterBar params={PARAMS}>
      {view === 'fields' && <FieldSearch />}
      {(view !== 'fields' || field) && <SelectFilter param="field" label="Field" options={optionsOf(choices.fields)} />}
      <SelectFilter param="level" label="Level" options={LEVELS} />
      <SelectFilter param="source" label="Source" options={optionsOf(choices.sources)} />
      <SelectFilter param="state" label="State" options={STATES} />
      <SelectFilter param="agent" label="Agent" options={optionsOf(choices.agents)} />
      {user ? <Chip param="user" label="User" value={shortKey(user)} /> : <UserFilter />}
      {session && <Chip param="session" label="Session" value={shortKey(session)} />}
      {declared && <Chip param="declared" label="Fields declared" value={capitalise(declared)} />}
      {reached && <Chip param="reached" label="Reached" value={sinkLabel(reached)} />}
    </FilterBar>
  );
}
