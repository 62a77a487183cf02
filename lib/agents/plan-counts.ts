import { outcomeOf, planRuns } from '@/lib/policy/plan/runs';
import { agentConfigOf, entryOf, type RulesConfig } from '@/lib/rules/config';
import type { Session } from '@/lib/session/types';

/** Plans by their outcome, then match alarms by their check. Each is stored at its place here, so add only at the end. */
export const PLAN_COUNTS = ['followed', 'unfinished', 'deviated', 'no-match', 'low-confidence', 'ambiguous'] as const;

export type PlanCounts = Record<(typeof PLAN_COUNTS)[number], number>;

export function sessionPlans({ agent, steps }: Session, config: RulesConfig): ReturnType<typeof planRuns> {
  return planRuns(steps, (tool) => entryOf(agentConfigOf(config, agent).tools, tool)?.signature);
}

/** Empty for a session without a plan. */
export function countPlans(session: Session, config: RulesConfig): number[] {
  const seen = sessionPlans(session, config).flatMap((run) => [
    outcomeOf(run),
    ...run.matches.flatMap(({ reasons }) => reasons.map(({ check }) => check)),
  ]);
  return seen.length === 0 ? [] : PLAN_COUNTS.map((name) => seen.filter((one) => one === name).length);
}
