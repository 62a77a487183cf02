import { groupBy } from '@/lib/collections';
import { explainCheck } from '@/lib/policy/guard/reasons';
import type { GuardReason, GuardStep, Step } from '@/lib/session/types';
import type { Evidence, Scene } from './types';
import { counted, listed } from './wording';

/** Completes "… because". */
export function because(reasons: GuardReason[]): string {
  const clauses = [...groupBy(reasons, ({ check }) => check)].map(([check, own]) => {
    const targets = listed(own.flatMap(({ target }) => target ?? []));
    return explainCheck(check) + (targets && ` (${targets})`);
  });
  return listed(clauses);
}

export const guardSteps = ({ session }: Scene): GuardStep[] => session.steps.filter((step) => step.kind === 'guard');

/** The last word of the guard on a step: a question to a person is followed by the answer. */
export const decisionOn = (scene: Scene, { id }: Step): GuardStep | undefined =>
  guardSteps(scene).findLast(({ about }) => about === id);

/** What the guard did to results. There is no sentence when it saw none of them. */
export function resultChecks(scene: Scene, results: Step[]): { sentence?: string; evidence: Evidence[] } {
  const ids = new Set(results.map(({ id }) => id));
  const decisions = guardSteps(scene).filter(({ stage, about }) => stage === 'result' && ids.has(about ?? ''));
  if (decisions.length === 0) return { evidence: [] };
  const objections = decisions.filter(({ outcome }) => outcome !== 'allowed');
  const cleaned = objections.filter(({ enforced }) => enforced);
  const shown = cleaned.length > 0 ? cleaned : objections;
  const why = because(shown.flatMap(({ reasons }) => reasons));
  const checked = `The guard checked ${new Set(decisions.map(({ about }) => about)).size} of ${counted(results.length, 'result')}`;
  const sentence =
    cleaned.length > 0
      ? `${checked} and cleaned ${cleaned.length}, because ${why}.`
      : objections.length > 0
        ? `${checked} and objected because ${why}, but it was only observing, so they entered the context raw.`
        : `${checked} and changed nothing, so they entered the context as they were.`;
  return { sentence, evidence: [{ label: "The guard's decision", step: shown[0] ?? decisions[0] }] };
}
