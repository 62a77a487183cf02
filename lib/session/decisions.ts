import type { Supply } from './activity';
import { squeeze } from './squeeze';
import type { GuardStep, PlanStep, Step } from './types';

const OPENINGS = new Set<Step['kind']>(['system', 'tool_description', 'user']);

function stepsOf({ traceId, spanId, subAgent, start: time, plan, decisions = [] }: Supply): (GuardStep | PlanStep)[] {
  const place = { traceId, spanId, time, ...(subAgent !== undefined && { subAgent }) };
  const guards = decisions.map((one, at): GuardStep => ({ ...one, ...place, kind: 'guard', id: `${spanId}-g${at}` }));
  if (!plan) return guards;
  const text = plan.question ?? plan.steps.map(({ action, object }) => `${action} ${object}`).join('\n');
  return [{ ...plan, ...place, kind: 'plan', id: `${spanId}-p0`, text }, ...guards];
}

/** Another library records what the model wrote, whether or not the guard let the user see it. */
function pointAtReply(guard: GuardStep, before: Step[]): void {
  const written = squeeze(guard.text);
  for (let at = before.length - 1; written && at >= 0 && before[at]?.kind !== 'user'; at--) {
    const step = before[at] as Step;
    if (step.kind === 'reply' && squeeze(step.text) === written) guard.about ??= step.id;
  }
}

/** Adds plans, and the decisions that belong to no call, by their time. `supplies` are in order of start. */
export function withDecisions(steps: Step[], supplies: Supply[]): Step[] {
  const pending = supplies.flatMap(stepsOf);
  if (pending.length === 0) return steps;
  const merged: Step[] = [];
  let next = 0;
  const addUpTo = (isDue: (step: GuardStep | PlanStep) => boolean): void => {
    for (let step = pending[next]; step && isDue(step); step = pending[++next]) {
      if (step.kind === 'guard' && step.stage === 'reply') pointAtReply(step, merged);
      merged.push(step);
    }
  };
  for (const step of steps) {
    // Starts are rounded to the millisecond and ends are not, so a reply can seem to end after its check began.
    const isJudged = (one: Step): boolean =>
      one.kind === 'guard' && step.kind === 'reply' && squeeze(one.text) === squeeze(step.text);
    // A question has the time of the first model call that shows it, which may come after its plan.
    const isAnswer = (one: Step): boolean => OPENINGS.has(step.kind) && one.traceId === step.traceId;
    if (step.kind !== 'guard') addUpTo((one) => one.time < step.time && !isJudged(one) && !isAnswer(one));
    merged.push(step);
  }
  addUpTo(() => true);
  return merged;
}

/** Ids of the calls that never ran and the replies that were never shown, because an enforcing guard stopped them. */
export function stoppedSteps(steps: Step[]): Set<string> {
  const stopped = new Set<string>();
  for (const step of steps) {
    if (step.kind !== 'guard' || !step.enforced || !step.about) continue;
    if (step.stage === 'reply' ? step.outcome !== 'allowed' : step.outcome === 'blocked') stopped.add(step.about);
  }
  return stopped;
}
