import { checkBeforeReply } from '@/lib/policy/guard/before-reply';
import type { Verdict } from '@/lib/policy/guard/types';
import { replaceSpans } from '@/lib/sensitive/views';
import type { Decision } from '@/lib/session/types';
import type { OpenTurn } from '../turn';
import { checked, decisionOf, UNCHECKED } from './decide';
import { REMOVED } from './envelope';

export const DEFAULT_REFUSAL = 'Sorry, I cannot share that.';

export interface JudgedReply {
  decision: Decision;
  /** The reply with its leaks masked. Absent when it is blocked. */
  safe?: string;
}

export function judgeReply({ runtime, conversation }: OpenTurn, text: string): JudgedReply {
  const judge = (): Verdict & { safe?: string } =>
    conversation.suppose({ kind: 'reply', text }, (step) => {
      const { leaks, ...verdict } = checkBeforeReply(conversation.context(runtime.policy.current.config), step);
      if (verdict.outcome === 'blocked') return verdict;
      if (verdict.outcome === 'allowed') return { ...verdict, safe: text };
      return { ...verdict, safe: conversation.restore(replaceSpans(step.text, leaks, () => REMOVED)) };
    });
  const { safe, ...verdict } = checked<ReturnType<typeof judge>>(runtime, judge, UNCHECKED);
  return { safe, decision: decisionOf(runtime, 'reply', verdict, { text: verdict.outcome === 'allowed' ? '' : text }) };
}

export async function guardReply(turn: OpenTurn, answer: () => string | PromiseLike<string>): Promise<string> {
  let text: string;
  try {
    text = await turn.run(answer);
    if (typeof text !== 'string') throw new TypeError('A turn must return its reply as a string, to be checked.');
  } catch (error) {
    turn.close({ error });
    throw error;
  }
  const { enforced, options } = turn.runtime;
  const { safe, decision } = judgeReply(turn, text);
  const reply = enforced ? (safe ?? options.refusal ?? DEFAULT_REFUSAL) : text;
  turn.close({ reply, decision });
  return reply;
}
