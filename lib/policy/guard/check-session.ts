import type { Lineage } from '@/lib/lineage/types';
import type { AgentPolicy } from '@/lib/policy/agent-policy';
import { entryOf, type RulesConfig } from '@/lib/rules/config';
import { createContext } from '@/lib/rules/context';
import type { MessageStep, Session, ToolCallStep, ToolResultStep } from '@/lib/session/types';
import { checkAfterCall, type ResultVerdict } from './after-call';
import { checkBeforeCall } from './before-call';
import { checkBeforeReply, type ReplyVerdict } from './before-reply';
import type { Verdict } from './types';

export type StepVerdict =
  | (Verdict & { stage: 'call'; step: ToolCallStep })
  | (ResultVerdict & { stage: 'result'; step: ToolResultStep })
  | (ReplyVerdict & { stage: 'reply'; step: MessageStep });

/**
 * What the guard would have decided at each call, result and reply of a recorded session, in order. Each is judged on
 * the steps as recorded, so verdicts after the first that stops something are about a past that would not have been.
 */
export function checkSession(
  session: Session,
  lineage: Lineage,
  config: RulesConfig,
  definitions: AgentPolicy['definitions'] = {},
): StepVerdict[] {
  const context = createContext(session, lineage, config);
  return session.steps.flatMap((step): StepVerdict | [] => {
    if (step.kind === 'tool_call') {
      const verdict = checkBeforeCall(context, step, { reviewed: entryOf(definitions, step.tool) });
      return { stage: 'call', step, ...verdict };
    }
    if (step.kind === 'tool_result') return { stage: 'result', step, ...checkAfterCall(context, step) };
    return step.kind === 'reply' && !step.subAgent ? { stage: 'reply', step, ...checkBeforeReply(context, step) } : [];
  });
}
