import type { Supply } from './activity';
import { squeeze } from './squeeze';
import type { GuardStep, MessageStep, PlanStep, Step } from './types';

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
  // The text of a reply that passed is not recorded twice.
  const isJudged = ({ text }: MessageStep): boolean =>
    written ? squeeze(text) === written : guard.outcome === 'allowed';
  for (let at = before.length - 1; at >= 0 && before[at]?.kind !== 'user'; at--) {
    const step = before[at] as Step;
    if (step.kind === 'reply' && isJudged(step)) guard.about ??= step.id;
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
    // A turn's reply has the time of its end, which comes after its check. A question has the time of the first model
    // call that shows it, which may come after its plan.
    const waitsFor = (one: Step): boolean =>
      one.traceId === step.traceId &&
      (one.kind === 'guard' && one.stage === 'reply' ? step.kind === 'reply' : OPENINGS.has(step.kind));
    if (step.kind !== 'guard') addUpTo((one) => one.time < step.time && !waitsFor(one));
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
