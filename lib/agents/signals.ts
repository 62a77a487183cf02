import { stoppedSteps } from '@/lib/session/decisions';
import type { Session, Step } from '@/lib/session/types';

/** What a session can show. Each is stored as the bit of its place in this list, so add only at the end. */
export const SIGNALS = [
  'model-calls',
  'user-messages',
  'replies',
  'system-prompt',
  'tool-calls',
  'tool-definitions',
  'tool-arguments',
  'tool-results',
  'context-fields',
  'session-id',
  'user-id',
  'guard',
  'plans',
  'gaps',
  'credentials',
] as const;

export type Signal = (typeof SIGNALS)[number];

const SHOWN_BY: Partial<Record<Step['kind'], Signal>> = {
  model_call: 'model-calls',
  user: 'user-messages',
  reply: 'replies',
  system: 'system-prompt',
  tool_description: 'tool-definitions',
  tool_call: 'tool-arguments',
  tool_result: 'tool-results',
  context: 'context-fields',
  guard: 'guard',
  plan: 'plans',
};

export const bitOf = (signal: Signal): number => 1 << SIGNALS.indexOf(signal);

/** In what the application gave the model. What a user pastes is not the agent's doing. */
function holdsCredential(step: Step): boolean {
  const isGiven = step.kind === 'system' || step.kind === 'tool_result' || step.kind === 'document';
  const text = step.kind === 'tool_description' ? step.definition.description : isGiven ? step.text : '';
  return text.includes('⟦secret:');
}

export function signalsOf({ id, userId, traceIds, steps, gaps }: Session): number {
  let bits = 0;
  for (const step of steps) {
    const signal = SHOWN_BY[step.kind];
    const isUncaptured = 'text' in step && step.text === '' && signal !== 'guard';
    if (signal && !isUncaptured) bits |= bitOf(signal);
    if (holdsCredential(step)) bits |= bitOf('credentials');
    if (step.kind === 'tool_call') bits |= bitOf('tool-calls');
  }
  if (!traceIds.includes(id)) bits |= bitOf('session-id');
  if (userId) bits |= bitOf('user-id');
  return gaps.length > 0 ? bits | bitOf('gaps') : bits;
}

/** The tools that ran, and those that answered, with no enforcing guard's decision about it. */
export function unguardedTools({ steps }: Session): { unchecked: string[]; uncleaned: string[] } {
  const judged = new Set(
    steps.flatMap((step) => (step.kind === 'guard' && step.enforced ? `${step.stage} ${step.about}` : [])),
  );
  const stopped = stoppedSteps(steps);
  const [unchecked, uncleaned] = [new Set<string>(), new Set<string>()];
  for (const step of steps) {
    if (step.kind === 'tool_call' && !judged.has(`call ${step.id}`)) unchecked.add(step.tool);
    if (step.kind === 'tool_result' && !judged.has(`result ${step.id}`) && !stopped.has(step.callStep))
      uncleaned.add(step.tool);
  }
  return { unchecked: [...unchecked].sort(), uncleaned: [...uncleaned].sort() };
}
