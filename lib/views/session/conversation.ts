import { sessionPlans } from '@/lib/agents/plan-counts';
import { groupBy } from '@/lib/collections';
import type { Range } from '@/lib/lineage/types';
import { explainCheck } from '@/lib/policy/guard/reasons';
import { defaultConfig, type RulesConfig } from '@/lib/rules/config';
import type { Step } from '@/lib/session/types';
import { type EntryPage, pageOfEntries } from './entries';
import { viewFields } from './fields';
import { viewFindings } from './findings';
import { viewPlan } from './plan';
import { nameStep } from './steps';
import type { StepView, ViewedSession } from './types';

export interface Paging {
  index: number;
  /** A page is asked for by any step on it. */
  pages: { step: string; firstTurn: number; lastTurn: number }[];
}

export interface ConversationView extends Paging {
  entries: StepView[][];
}

export const FIELD_SIZE = 320;
const FIELD_ROWS = 10;
const TEXT_SIZE: Partial<Record<Step['kind'], number>> = { reply: 6000, user: 2000, system: 700, reasoning: 700 };
const PLAIN_RESULT_SIZE = 900;
const FINDINGS_A_STEP = 5;
const MOST_REASONS = 10;
const MOST_DECLARED = 100;

export function viewPaging(viewed: ViewedSession, { index, pages }: EntryPage): Paging {
  const turnOf = (step: Step): number => nameStep(viewed, step).turn;
  return {
    index,
    pages: pages.map(({ first, last }) => ({ step: first.id, firstTurn: turnOf(first), lastTurn: turnOf(last) })),
  };
}

/** One page of the conversation: the one with the step `at`, or else with the first range in focus. */
export function viewConversation(
  viewed: ViewedSession & { config?: RulesConfig },
  at: string | undefined,
  focus: Range[] = [],
): ConversationView {
  const { mask, config = defaultConfig } = viewed;
  const plans = new Map(sessionPlans(viewed.session, config).map((run) => [run.plan.id, run]));
  const page = pageOfEntries(viewed.session, at ?? focus[0]?.field.step.id);
  const findingsAt = groupBy(viewed.findings, ({ sink, source }) => (sink ?? source)?.step);

  function viewStep(step: Step): StepView {
    const isOneText = viewed.lineage.fieldsOf(step).length === 1;
    const size = TEXT_SIZE[step.kind] ?? (isOneText ? PLAIN_RESULT_SIZE : FIELD_SIZE);
    const run = plans.get(step.id);
    return {
      ...nameStep(viewed, step),
      ...viewFields(viewed, step, {
        rows: step.kind === 'context' ? MOST_DECLARED : FIELD_ROWS,
        size,
        focus: focus.find(({ field }) => field.step === step),
      }),
      kind: step.kind,
      time: step.time,
      subAgent: step.subAgent ? mask(step.subAgent) : undefined,
      findings: viewFindings(viewed, findingsAt.get(step.id) ?? [], FINDINGS_A_STEP),
      decision:
        step.kind === 'guard'
          ? {
              stage: step.stage,
              outcome: step.outcome,
              enforced: step.enforced,
              reasons: step.reasons
                .slice(0, MOST_REASONS)
                .map(({ check, target }) => mask(explainCheck(check) + (target ? ` (${target})` : ''))),
            }
          : undefined,
      plan: run && viewPlan(run, mask),
      declared:
        step.kind === 'context'
          ? step.fields.slice(0, MOST_DECLARED).map(({ name, source, level, inPrompt }) => ({
              name: mask(name),
              source: source ? mask(source) : undefined,
              level,
              inPrompt,
            }))
          : undefined,
    };
  }

  return { ...viewPaging(viewed, page), entries: page.entries.map((entry) => entry.map(viewStep)) };
}
