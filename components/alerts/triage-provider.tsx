'use client';

import { type ReactNode, useEffect, useState, useTransition } from 'react';
import { plural } from '@/components/ui/format';
import { useToast } from '@/components/ui/toast';
import { useShortcut } from '@/components/ui/use-shortcut';
import { useUrlState } from '@/components/ui/use-url-state';
import type { ProposedException } from '@/lib/alerts/exceptions';
import type { Neighbours } from '@/lib/alerts/neighbours';
import type { Triage } from '@/lib/alerts/triage';
import type { FormResult } from '@/lib/views/form';
import { FalsePositiveDialog } from './false-positive-dialog';
import { focusedRow, focusRow } from './row-focus';
import { ACTIONS, type Action, type Target, TriageContext } from './triage-context';
import { AssignDialog, SnoozeDialog } from './triage-dialogs';

interface TriageProviderProps {
  /** The list's page, in order. */
  listed: Target[];
  opened?: Target & Neighbours;
  assignees: string[];
  me: string;
  triage: (form: FormData) => Promise<FormResult<void>>;
  propose: (ids: string[]) => Promise<ProposedException[]>;
  children: ReactNode;
}

function Shortcut({ name, run }: { name: string; run?: () => void }): ReactNode {
  useShortcut(name, run);
  return null;
}

export function TriageProvider({
  listed,
  opened,
  assignees,
  me,
  triage,
  propose,
  children,
}: TriageProviderProps): ReactNode {
  const [selectedIds, setSelectedIds] = useState<string[]>([]);
  const [asking, setAsking] = useState<{ action: Action; ids: string[] }>();
  const [nextInFocus, setNextInFocus] = useState<{ id?: string }>({});
  const [pending, startTransition] = useTransition();
  const url = useUrlState(['alert', 'finding', 'cursor'], 'replace');
  const toast = useToast();
  const selected = listed.filter(({ id }) => selectedIds.includes(id));
  // While the drawer is changing, the alert on screen is not the one in the URL.
  const isBusy = pending || Boolean(asking) || (opened ? url.values.alert !== opened.id : false);

  // An effect, because a dialog holds on to the focus until it has gone.
  useEffect(() => focusRow(nextInFocus.id), [nextInFocus]);

  function select(ids: string[], isSelected: boolean): void {
    setSelectedIds((before) => [...before.filter((id) => !ids.includes(id)), ...(isSelected ? ids : [])]);
  }

  async function send(request: Triage): Promise<FormResult<void>> {
    const form = new FormData();
    form.set('triage', JSON.stringify(request));
    const result = await triage(form).catch((): FormResult<void> => ({ ok: false }));
    if (result.ok) return result;
    const message = result.message ?? Object.values(result.fields ?? {})[0];
    return { ok: false, message: message ?? 'The server could not do that. Try again.' };
  }

  function moveOn(ids: string[]): void {
    const last = listed.findLastIndex(({ id }) => ids.includes(id));
    if (last < 0) return;
    if (opened) url.set({ alert: null, finding: null, ...(opened.next ?? opened.previous) });
    else setNextInFocus({ id: (listed[last + 1] ?? listed.findLast(({ id }) => !ids.includes(id)))?.id });
  }

  async function finish(request: Triage): Promise<FormResult<void>> {
    const { ids, action } = request;
    const wereOpen = ids.every((id) => listed.some((alert) => alert.id === id && alert.status === 'open'));
    const result = await send(request);
    if (!result.ok) return result;
    const canUndo = wereOpen && action !== 'assign' && !('exception' in request && request.exception);
    toast(`${plural(ids.length, 'alert')} ${ACTIONS[action].done}`, {
      action: canUndo ? { label: 'Undo', run: () => run({ ids, action: 'reopen' }, send) } : undefined,
    });
    setAsking(undefined);
    if (action === 'assign') return result;
    select(ids, false);
    moveOn(ids);
    return result;
  }

  function run(request: Triage, perform = finish): void {
    startTransition(async () => {
      const result = await perform(request);
      if (!result.ok) toast(result.message ?? '', { failed: true });
    });
  }

  function start(action: Action): void {
    const targets = opened ? [opened] : selected.length > 0 ? selected : listed.filter(({ id }) => id === focusedRow());
    const ids = targets.filter(({ status }) => status !== ACTIONS[action].leadsTo).map(({ id }) => id);
    if (isBusy || ids.length === 0) return;
    if (action === 'snooze' || action === 'assign' || action === 'false_positive') setAsking({ action, ids });
    else run({ ids, action });
  }

  const dialog = asking && { ids: asking.ids, finish, onClose: () => setAsking(undefined) };
  return (
    <TriageContext value={{ selected, select, start, isAsking: Boolean(asking) }}>
      {children}
      {Object.entries(ACTIONS).map(([action, { key }]) => (
        <Shortcut key={key} name={key} run={asking ? undefined : () => start(action as Action)} />
      ))}
      {dialog && asking.action === 'snooze' && <SnoozeDialog {...dialog} />}
      {dialog && asking.action === 'assign' && <AssignDialog {...dialog} assignees={assignees} me={me} />}
      {dialog && asking.action === 'false_positive' && <FalsePositiveDialog {...dialog} propose={propose} />}
    </TriageContext>
  );
}
