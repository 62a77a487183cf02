import type { MessageStep, ModelCallStep, Session } from '@/lib/session/types';

/**
 * The system messages in force at each model call. A call names its first one. Others, which often hold the context,
 * count from when they appear until the thread brings new ones.
 */
export function promptsOf({ steps }: Session): Map<ModelCallStep, MessageStep[]> {
  const firsts = new Set(steps.map((step) => step.kind === 'model_call' && step.systemStep));
  const systems = new Map<string | undefined, MessageStep>();
  const others = new Map<string | undefined, MessageStep[]>();
  const prompts = new Map<ModelCallStep, MessageStep[]>();
  let added: MessageStep[] = [];
  for (const step of steps) {
    if (step.kind === 'system' && firsts.has(step.id)) systems.set(step.id, step);
    else if (step.kind === 'system') added.push(step);
    else if (step.kind === 'model_call') {
      if (added.length > 0) others.set(step.subAgent, added);
      added = [];
      const first = systems.get(step.systemStep);
      prompts.set(step, (first ? [first] : []).concat(others.get(step.subAgent) ?? []));
    }
  }
  return prompts;
}
