import type { Session, Step } from '@/lib/session/types';

export type Frame = [Step, ...Step[]];

/** The steps that people count, in the player, in what-if and in a check. Tools offered together are one. */
export function framesOf({ steps }: Session): Frame[] {
  const frames: Frame[] = [];
  for (const step of steps) {
    const last = frames.at(-1);
    if (step.kind === 'tool_description' && last?.[0].kind === step.kind) last.push(step);
    else if (step.kind !== 'model_call') frames.push([step]);
  }
  return frames;
}

/** Each step's number, from 1. */
export function numbersOf(session: Session): Map<Step, number> {
  return new Map(framesOf(session).flatMap((frame, at) => frame.map((step) => [step, at + 1] as const)));
}
