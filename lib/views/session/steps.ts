import { perObject } from '@/lib/collections';
import type { Field } from '@/lib/lineage/types';
import type { Session, Step } from '@/lib/session/types';
import type { StepName, ViewedSession } from './types';

type StepIndex = Map<string, { step: Step; turn: number }>;

const indexOf = perObject(({ steps }: Session): StepIndex => {
  const index: StepIndex = new Map();
  let turns = 0;
  for (const step of steps) {
    if (step.kind === 'user' && !step.subAgent) turns++;
    index.set(step.id, { step, turn: Math.max(1, turns) });
  }
  return index;
});

export const stepById = ({ session }: Pick<ViewedSession, 'session'>, id: string): Step | undefined =>
  indexOf(session).get(id)?.step;

export const isSink = ({ step }: Pick<Field, 'step'>): boolean => step.kind === 'reply' || step.kind === 'tool_call';

export function nameStep({ session, mask }: ViewedSession, step: Step): StepName {
  const name = { step: step.id, turn: indexOf(session).get(step.id)?.turn ?? 1 };
  switch (step.kind) {
    case 'tool_call':
      return { ...name, role: 'argument', tool: mask(step.tool) };
    case 'tool_result':
      return { ...name, role: step.failed ? 'tool_error' : 'tool_result', tool: mask(step.tool) };
    case 'tool_description':
      return { ...name, role: step.kind, tool: mask(step.definition.name) };
    case 'document':
      return { ...name, role: step.kind, tool: mask(step.retriever) };
    case 'guard':
      return { ...name, role: step.kind, tool: step.tool ? mask(step.tool) : undefined };
    case 'model_call':
      return { ...name, role: 'reasoning' };
    default:
      return { ...name, role: step.kind };
  }
}
