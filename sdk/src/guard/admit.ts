import { checkBeforeCall } from '@/lib/policy/guard/before-call';
import { reason } from '@/lib/policy/guard/reasons';
import type { Verdict } from '@/lib/policy/guard/types';
import type { ToolPolicy } from '@/lib/policy/tool-policy';
import { agentConfigOf, entryOf } from '@/lib/rules/config';
import { BY_TRUST } from '@/lib/rules/leaks/context-over-trust';
import type { GuardReason, ToolCallStep, ToolDefinition } from '@/lib/session/types';
import { isAtMost } from '../record/context-fields';
import type { Runtime } from '../runtime';
import type { Scope } from '../scope';
import { checked, UNCHECKED } from './decide';

const MINUTE_MS = 60_000;

export function policyOf({ policy, options }: Runtime, tool: string): ToolPolicy | undefined {
  return entryOf(agentConfigOf(policy.current.config, options.agent).tools, tool);
}

/** Code may hand a tool any field, unless an admin has set the tool's trust too low for it. */
function fillObjections(scope: Scope, names: string[], trust: ToolPolicy['trust'] = 'unknown'): GuardReason[] {
  return names.flatMap((name) => {
    const field = scope.fields.find((one) => one.name === name);
    if (field?.value === undefined) return reason('unfilled', name);
    return trust === 'unknown' || isAtMost(field.level, BY_TRUST[trust]) ? [] : reason('context-over-trust', name);
  });
}

/** The verdicts on a call, of which the last stands. `filled` names the context fields that code adds to it. */
export async function admit(
  scope: Scope,
  call: ToolCallStep,
  { definition, filled, args }: { definition: ToolDefinition; filled: string[]; args: unknown },
): Promise<Verdict[]> {
  const { runtime, conversation } = scope;
  const { tool } = call;
  const recent = runtime.recentCalls.getOrInsertComputed(tool, (): number[] => []);
  const judge = (): Verdict => {
    const { config, definitions } = runtime.policy.current;
    while ((recent[0] ?? Infinity) <= Date.now() - MINUTE_MS) recent.shift();
    const ran = { inSession: conversation.timesRun.get(tool) ?? 0, inLastMinute: recent.length };
    const facts = { definition, reviewed: entryOf(definitions, tool), ran };
    const verdict = checked(runtime, () => checkBeforeCall(conversation.context(config), call, facts), UNCHECKED);
    const reasons = fillObjections(scope, filled, policyOf(runtime, tool)?.trust);
    if (reasons.length === 0) return verdict;
    return { outcome: 'blocked', reasons: verdict.outcome === 'blocked' ? [...verdict.reasons, ...reasons] : reasons };
  };

  const verdicts = [judge()];
  if (verdicts[0]?.outcome === 'asked' && runtime.enforced) {
    let isConfirmed = false;
    try {
      isConfirmed = (await runtime.options.confirm?.({ tool, args, session: conversation.id })) === true;
    } catch (error) {
      runtime.report('The confirmation failed', error);
    }
    // While a person thinks, the tool may be suspended and other calls may use up its limit.
    const again: Verdict = isConfirmed ? judge() : { outcome: 'blocked', reasons: [reason('confirmation')] };
    verdicts.push(again.outcome === 'blocked' ? again : { outcome: 'allowed', reasons: [] });
  }
  if (verdicts.at(-1)?.outcome !== 'blocked' || !runtime.enforced) {
    conversation.timesRun.set(tool, (conversation.timesRun.get(tool) ?? 0) + 1);
    if (policyOf(runtime, tool)?.maxCallsPerMinute) recent.push(Date.now());
  }
  return verdicts;
}
