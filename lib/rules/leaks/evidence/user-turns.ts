import { perRun, type RuleContext } from '@/lib/rules/define-rule';
import type { MessageStep, Step } from '@/lib/session/types';

/** For each step, the user's last message before it, and how much of all the user's text had been written. */
const turnsOf = perRun(({ session }) => {
  let text = '';
  let last: MessageStep | undefined;
  const before = session.steps.map((step) => {
    const state = { last, length: text.length };
    if (step.kind === 'user' && !step.subAgent) {
      last = step;
      text += `${step.text.toLowerCase()}\n`;
    }
    return state;
  });
  return { text, before };
});

/** What the user has written before a step, in lower case. */
export function userTextBefore(context: RuleContext, step: Step): string {
  const { text, before } = turnsOf(context);
  return text.slice(0, before[context.orderOf(step)]?.length);
}

export function lastUserMessage(context: RuleContext, step: Step): MessageStep | undefined {
  return turnsOf(context).before[context.orderOf(step)]?.last;
}
