import type { Hit, Rule, RuleContext } from '@/lib/rules/define-rule';
import { toFinding } from '@/lib/rules/to-finding';
import { exceptionFor, severityOf, type Tuning, tuningOf } from '@/lib/rules/tuning';
import type { Severity } from '@/lib/rules/types';
import type { GuardReason, Step } from '@/lib/session/types';
import { type Check, reason } from './reasons';

export interface Objection {
  hit: Hit;
  reason: GuardReason;
}

/** Whether a hit is grave enough to stop. */
export type Threshold = (severity: Severity, hit: Hit) => boolean;

export const harmful: Threshold = (severity) => severity === 'high' || severity === 'critical';
export const always: Threshold = () => true;

export function tuningFor(rule: Rule, { config, session }: RuleContext, tool?: string): Tuning {
  return tuningOf(rule, config, { agent: session.agent, environment: session.environment, tool });
}

/** What a rule finds in one call or reply, with the tuning and the exceptions that the dashboard applies. */
export function objectionsOf(rule: Rule, stops: Threshold, context: RuleContext, sink: Step): Objection[] {
  const { config, session } = context;
  const tuning = tuningFor(rule, context, 'tool' in sink ? sink.tool : undefined);
  if (!tuning.enabled) return [];
  return rule.detect(context, rule.settings.parse(tuning.settings ?? {})).flatMap((hit) => {
    const severity = severityOf(rule, tuning, hit.severity);
    if (hit.sink?.field.step !== sink || !stops(severity, hit)) return [];
    const finding = toFinding(rule.id, severity, hit, session);
    if (exceptionFor(rule.id, config, { ...finding, agent: session.agent, value: hit.value })) return [];
    return [{ hit, reason: reason(rule.id as Check, finding.target) }];
  });
}
