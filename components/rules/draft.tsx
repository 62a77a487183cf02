'use client';

import { createContext, type ReactNode, use, useEffect, useMemo, useState } from 'react';
import { useProject } from '@/components/shell/use-project';
import { entryOf, type RuleConfig, type RulesConfig } from '@/lib/rules/config';
import { type Change, changesBetween } from '@/lib/tuning/changes';
import type { RuleView } from '@/lib/tuning/list-rules';

interface Edited {
  base: RulesConfig;
  config: RulesConfig;
}

interface Served {
  saved: RulesConfig;
  version: number;
  rules: RuleView[];
  canTune: boolean;
}

interface Draft extends Served {
  /** The saved configuration, with what has been edited on any of the Rules pages. */
  config: RulesConfig;
  changes: Change[];
  replace(config: RulesConfig): void;
  discard(): void;
  /** Set while the review is open. It runs `rule` even when nothing about that has changed. */
  review?: { rule?: string };
  setReview(review: Draft['review']): void;
}

const DraftContext = createContext<Draft | undefined>(undefined);

/** By project. Outlives the pages, so that a look at an alert or a session costs no edits. */
const kept = new Map<string, Edited | undefined>();

export const useDraft = (): Draft => use(DraftContext) as Draft;

const ruleEntryOf = (config: RulesConfig, rule: string): RuleConfig =>
  entryOf(config.rules, rule) ?? { overrides: [], exceptions: [] };

/** One rule's entry in the draft, and a function that sets some of its keys. */
export function useRuleEntry(rule: string): [RuleConfig, (values: Partial<RuleConfig>) => void] {
  const { config, replace } = useDraft();
  const entry = ruleEntryOf(config, rule);
  return [entry, (values) => replace({ ...config, rules: { ...config.rules, [rule]: { ...entry, ...values } } })];
}

export function DraftProvider({ children, ...served }: Served & { children: ReactNode }): ReactNode {
  const { project } = useProject();
  const [edited, setEdited] = useState(served.canTune ? kept.get(project) : undefined);
  const [review, setReview] = useState<Draft['review']>();
  const changes = useMemo(() => (edited ? changesBetween(edited.base, edited.config) : []), [edited]);
  const isDirty = changes.length > 0;
  const { base, config } = isDirty && edited ? edited : { base: served.saved, config: served.saved };

  useEffect(() => {
    if (!isDirty) return;
    const warn = (event: Event): void => event.preventDefault();
    window.addEventListener('beforeunload', warn);
    return () => window.removeEventListener('beforeunload', warn);
  }, [isDirty]);

  function keep(next: Edited | undefined): void {
    kept.set(project, next);
    setEdited(next);
  }
  const draft: Draft = {
    ...served,
    config,
    changes,
    review,
    setReview,
    replace: (next) => keep({ base, config: next }),
    discard: () => keep(undefined),
  };
  return <DraftContext value={draft}>{children}</DraftContext>;
}

/** Disables every control inside for those who may only look. */
export function Editable({ className, children }: { className?: string; children: ReactNode }): ReactNode {
  return (
    <fieldset disabled={!useDraft().canTune} className={`min-w-0 ${className ?? ''}`}>
      {children}
    </fieldset>
  );
}
