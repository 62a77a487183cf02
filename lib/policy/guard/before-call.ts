import type { ReviewedHashes } from '@/lib/policy/agent-policy';
import { checkCall } from '@/lib/policy/check-policy';
import { planRuns } from '@/lib/policy/plan/runs';
import type { ToolPolicy } from '@/lib/policy/tool-policy';
import type { Rule, RuleContext } from '@/lib/rules/define-rule';
import { planDeviation } from '@/lib/rules/hijacks/plan-deviation';
import { contextOverTrust } from '@/lib/rules/leaks/context-over-trust';
import { credentialExposed } from '@/lib/rules/leaks/credential-exposed';
import { customFlow } from '@/lib/rules/leaks/custom-flow';
import { historyInArguments } from '@/lib/rules/leaks/history-in-arguments';
import { promptInArguments } from '@/lib/rules/leaks/prompt-in-arguments';
import { resultInWrongTool } from '@/lib/rules/leaks/result-in-wrong-tool';
import { policyViolation } from '@/lib/rules/tools/policy-violation';
import type { GuardReason, ToolCallStep, ToolDefinition } from '@/lib/session/types';
import { checkDefinition } from './check-definition';
import { always, harmful, objectionsOf, type Threshold, tuningFor } from './objections';
import { distinctReasons, reason } from './reasons';
import type { Verdict } from './types';

const LEAKS: [Rule, Threshold][] = [
  [credentialExposed, harmful],
  [contextOverTrust, harmful],
  [promptInArguments, harmful],
  [historyInArguments, harmful],
  [customFlow, always],
  [resultInWrongTool, harmful],
];

/** What the session's steps cannot tell, or tell only in part. */
export interface CallFacts {
  /** By default, the latest one that the session shows before the call. */
  definition?: ToolDefinition;
  reviewed?: ReviewedHashes;
  /** How often the tool ran before. By default, as often as the session shows. */
  ran?: { inSession: number; inLastMinute: number };
}

function definitionAt({ session, orderOf }: RuleContext, call: ToolCallStep): ToolDefinition | undefined {
  for (let order = orderOf(call); order >= 0; order--) {
    const step = session.steps[order];
    if (step?.kind === 'tool_description' && step.definition.name === call.tool) return step.definition;
  }
  return undefined;
}

function isOverLimit(context: RuleContext, call: ToolCallStep, policy: ToolPolicy, ran: CallFacts['ran']): boolean {
  const { maxCallsPerSession = Infinity, maxCallsPerMinute = Infinity } = policy;
  if (maxCallsPerSession === Infinity && maxCallsPerMinute === Infinity) return false;
  if (ran) return ran.inSession >= maxCallsPerSession || ran.inLastMinute >= maxCallsPerMinute;
  const earlier = context.calls.filter((one) => one.tool === call.tool && context.orderOf(one) < context.orderOf(call));
  const recent = earlier.filter(({ time }) => call.time - time < 60_000);
  return earlier.length >= maxCallsPerSession || recent.length >= maxCallsPerMinute;
}

function isOffPlan(context: RuleContext, call: ToolCallStep): boolean {
  const runs = planRuns(context.session.steps, (tool) => context.policyOf(tool)?.signature);
  const deviates = runs.some(({ calls }) => calls.some((planned) => planned.call === call && planned.deviation));
  return deviates && tuningFor(planDeviation, context, call.tool).enabled;
}

/** Why a tool may not be used at all, whatever its arguments. */
export function checkTool(context: RuleContext, tool: string, facts: CallFacts = {}): GuardReason[] {
  const policy = context.policyOf(tool);
  const needsPolicy = tuningFor(policyViolation, context, tool).settings?.registeredOnly === true;
  return [
    ...(!policy && needsPolicy ? [reason('unregistered')] : []),
    ...(policy?.suspended ? [reason('suspended')] : []),
    ...(facts.definition ? checkDefinition(context, facts.definition, facts.reviewed) : []),
  ];
}

/**
 * Whether a call of the context's session may run, judged by the steps before it. `asked` means that it may once a
 * person confirms it. Credentials must stand as their markers, as they do in a stored session.
 */
export function checkBeforeCall(context: RuleContext, call: ToolCallStep, facts: CallFacts = {}): Verdict {
  const policy = context.policyOf(call.tool);
  const definition = facts.definition ?? definitionAt(context, call);
  const alone = { ...context, calls: [call], replies: [] };
  const reasons = distinctReasons([
    ...checkTool(context, call.tool, { ...facts, definition }),
    ...(policy ? checkCall(context.lineage.fieldsOf(call), policy) : []).flatMap((violation) => {
      if (violation.kind === 'destination') return reason('destination', violation.host);
      return violation.kind === 'argument' ? reason('argument', violation.field.path) : [];
    }),
    ...LEAKS.flatMap(([rule, stops]) => objectionsOf(rule, stops, alone, call)).map((objection) => objection.reason),
    ...(isOffPlan(context, call) ? [reason('plan-deviation')] : []),
    ...(policy && isOverLimit(context, call, policy, facts.ran) ? [reason('rate-limit')] : []),
  ]);
  if (reasons.length > 0) return { outcome: 'blocked', reasons };
  return policy?.signature?.risk === 'high'
    ? { outcome: 'asked', reasons: [reason('confirmation')] }
    : { outcome: 'allowed', reasons };
}
