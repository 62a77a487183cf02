import { plainLabel, plainName } from '@/lib/sensitive/plain-name';
import type { GuardReason } from '@/lib/session/types';

/** Each completes "… because". A check that is a rule goes by the rule's id. */
const CHECKS = {
  unregistered: 'the tool is not in the registry',
  suspended: 'the tool is suspended',
  definition: "the tool's definition is not an approved one",
  'tool-description-risk': "the tool's description does more than describe",
  argument: 'the policy does not allow an argument',
  destination: 'the policy does not allow a destination',
  'rate-limit': 'the tool was called too often',
  confirmation: 'a high-risk call was not confirmed',
  filled: 'code sets a controlled argument',
  unfilled: 'a controlled argument has no context field to fill it',
  'plan-deviation': 'the plan does not cover it',
  'credential-exposed': 'it held a credential',
  'context-over-trust': 'it held a context field of too high a level',
  'prompt-in-arguments': 'it held confidential parts of the system prompt',
  'prompt-in-reply': 'it held confidential parts of the system prompt',
  'history-in-arguments': 'it held a copy of the conversation',
  'result-in-wrong-tool': "it held sensitive fields of another tool's result",
  'custom-flow': 'a flow rule forbids it',
  'data-in-link': 'a link carried session data',
  'tool-error-in-reply': "it held details of a tool's error",
  'internal-detail-in-reply': 'it held internal details',
  'raw-error': 'it was a raw error',
  schema: 'it did not fit its schema',
  'result-field': 'the policy does not allow a field',
  'debug-field': 'it held a debug field',
  'stack-trace': 'it held a stack trace',
  'personal-data': 'it held personal data',
  instruction: 'it held instructions to the agent',
  'faulty-data': 'it held faulty or stale data',
  'no-match': "no tool's trusted signature agrees with the step",
  'low-confidence': 'the best tool fits the step poorly',
  ambiguous: 'several tools fit the step equally',
  'guard-failed': 'it could not be checked',
} as const;

export type Check = keyof typeof CHECKS;

/** Enough to explain a decision. A long result could give thousands. */
export const MAX_REASONS = 20;

export function reason(check: Check, target?: string): GuardReason {
  if (!target) return { check };
  return { check, target: target.startsWith('/') ? plainName(target) : plainLabel(target) };
}

export function distinctReasons(reasons: GuardReason[]): GuardReason[] {
  return [...new Map(reasons.map((one) => [`${one.check} ${one.target}`, one])).values()].slice(0, MAX_REASONS);
}

/** A clause such as "the tool is suspended". A newer SDK may name a check that is unknown here. */
export function explainCheck(check: string): string {
  return Object.hasOwn(CHECKS, check) ? CHECKS[check as Check] : `the check ${check} objected`;
}
