'use client';

import { createContext, type ReactNode, use } from 'react';
import { useUrlState } from '@/components/ui/use-url-state';
import type { FieldsView, FieldView, PlaceView, Selection } from '@/lib/views/session/types';

/** Server actions that fetch what the page left out. */
export interface SessionReaders {
  readFields: (step: string, first: number, rows: number) => Promise<FieldsView | undefined>;
  readText: (range: Required<Selection>) => Promise<FieldView | undefined>;
}

interface SessionState extends SessionReaders {
  selection?: Selection;
  /** The source that the side panel follows, to highlight in the conversation too. */
  source?: PlaceView;
  /** The step to scroll to. */
  at?: string;
  pending: boolean;
  select: (selection: Selection | undefined) => void;
  change: (params: { at?: string; source?: string; cursor?: string | null }) => void;
}

const SessionContext = createContext<SessionState | undefined>(undefined);

export function useSession(): SessionState {
  const state = use(SessionContext);
  if (!state) throw new Error('This component needs a SessionProvider around it.');
  return state;
}

export function isSame(a: Selection | undefined, b: Selection): boolean {
  return a?.step === b.step && a.path === b.path && a.start === b.start && a.end === b.end;
}

const offsetOf = (value: string | null): number | undefined => (value ? Number(value) : undefined);

export function SessionProvider({
  source,
  children,
  ...readers
}: SessionReaders & { source?: PlaceView; children: ReactNode }): ReactNode {
  const { values, set, pending } = useUrlState(['step', 'path', 'start', 'end', 'source', 'cursor', 'at']);
  const { step, path, start, end, at } = values;

  function select(next: Selection | undefined): void {
    set({
      step: next?.step ?? null,
      path: next?.path || null,
      start: next?.start?.toString() ?? null,
      end: next?.end?.toString() ?? null,
      source: null,
      cursor: null,
      // Clearing a selection must not turn a long conversation back to its first page.
      at: next ? null : (at ?? step),
    });
  }

  const selection = step ? { step, path: path ?? '', start: offsetOf(start), end: offsetOf(end) } : undefined;
  const state = {
    ...readers,
    selection,
    source: pending ? undefined : source,
    at: at ?? undefined,
    pending,
    select,
    change: set,
  };
  return <SessionContext value={state}>{children}</SessionContext>;
}
