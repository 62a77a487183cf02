import type { Lineage } from '@/lib/lineage/types';
import type { MessageStep, Session } from '@/lib/session/types';
import { agentConfigOf, entryOf, type RulesConfig } from './config';
import type { RuleContext } from './define-rule';

export function createContext(session: Session, lineage: Lineage, config: RulesConfig): RuleContext {
  const { steps } = session;
  const agent = agentConfigOf(config, session.agent);
  const orders = new Map(steps.map((step, order) => [step, order]));
  const endUsers = (kind: 'user' | 'reply'): MessageStep[] =>
    steps.filter((step): step is MessageStep => step.kind === kind && !step.subAgent);
  return {
    session,
    lineage,
    config,
    agent,
    userMessages: endUsers('user'),
    replies: endUsers('reply'),
    calls: steps.filter((step) => step.kind === 'tool_call'),
    results: steps.filter((step) => step.kind === 'tool_result'),
    orderOf: (step) => orders.get(step) ?? -1,
    policyOf: (tool) => entryOf(agent.tools, tool),
  };
}
