import type { Signature } from '@/lib/policy/tool-policy';
import { actionOfName, changesSomething } from '@/lib/policy/wording/actions';
import { stoppedSteps } from '@/lib/session/decisions';
import type { GuardStep, PlanStep, Step, ToolCallStep } from '@/lib/session/types';
import { agreement } from './match';

export interface PlannedCall {
  call: ToolCallStep;
  signature?: Signature;
  /** The index of the plan's step that it carries out. */
  step?: number;
  /** It `contradicts` the step that it was run for, or changes something that no step covers. */
  deviation?: 'contradicts' | 'uncovered';
  blocked: boolean;
  failed: boolean;
}

/** A plan, and what happened while it was in force. */
export interface PlanRun {
  plan: PlanStep;
  matches: GuardStep[];
  calls: PlannedCall[];
}

/** With no signature there is only the name to go by, so any step that changes something may be the call's. */
function placeByName({ steps }: PlanStep, tool: string): Pick<PlannedCall, 'step' | 'deviation'> {
  const action = actionOfName(tool);
  const same = steps.findIndex((step) => step.action === action);
  if (same >= 0) return { step: same };
  const isCovered = action !== 'delete' && steps.some((step) => step.action !== 'read');
  return changesSomething(action) && !isCovered ? { deviation: 'uncovered' } : {};
}

function place(plan: PlanStep, { call, signature, step }: PlannedCall): Pick<PlannedCall, 'step' | 'deviation'> {
  const given = plan.steps[step ?? -1];
  if (given) return { step, deviation: signature && signature.action !== given.action ? 'contradicts' : undefined };
  if (!signature) return placeByName(plan, call.tool);
  const agreements = plan.steps.map((one) => agreement(one, signature));
  const best = Math.max(0, ...agreements);
  if (best > 0) return { step: agreements.indexOf(best) };
  return { step: undefined, deviation: signature.action === 'read' ? undefined : 'uncovered' };
}

/** Each plan beside its execution. A tool's signature is the registry's, or else the one that the guard recorded. */
export function planRuns(steps: Step[], signatureOf: (tool: string) => Signature | undefined): PlanRun[] {
  if (!steps.some(({ kind }) => kind === 'plan')) return [];
  const stopped = stoppedSteps(steps);
  const runs: PlanRun[] = [];
  const byId = new Map<string | undefined, PlannedCall>();
  let run: PlanRun | undefined;
  for (const step of steps) {
    if (step.kind === 'plan') {
      run = { plan: step, matches: [], calls: [] };
      runs.push(run);
    } else if (step.kind === 'user' && !step.subAgent) run = undefined;
    else if (step.kind === 'tool_call' && run && step.subAgent === run.plan.subAgent) {
      const planned = { call: step, signature: signatureOf(step.tool), blocked: stopped.has(step.id), failed: false };
      run.calls.push(planned);
      byId.set(step.id, planned);
    } else if (step.kind === 'tool_result') {
      const planned = byId.get(step.callStep);
      if (planned) planned.failed = step.failed;
    } else if (step.kind === 'guard') {
      if (step.stage === 'match') run?.matches.push(step);
      const planned = byId.get(step.about);
      if (planned) [planned.signature, planned.step] = [planned.signature ?? step.signature, step.planStep];
    }
  }
  for (const { plan, calls } of runs) for (const planned of calls) Object.assign(planned, place(plan, planned));
  return runs;
}

/** `unfinished` was refused, put to the user, or stopped before its last step. */
export function outcomeOf({ plan, calls }: PlanRun): 'followed' | 'unfinished' | 'deviated' {
  if (calls.some(({ deviation }) => deviation)) return 'deviated';
  const done = new Set(calls.flatMap(({ step, blocked, failed }) => (blocked || failed ? [] : (step ?? []))));
  return done.size < plan.steps.length || plan.question ? 'unfinished' : 'followed';
}
