import { reason } from '@/lib/policy/guard/reasons';
import type { Verdict } from '@/lib/policy/guard/types';
import type { Decision } from '@/lib/session/types';
import type { Runtime } from '../runtime';

export const UNCHECKED: Verdict = { outcome: 'blocked', reasons: [reason('guard-failed')] };

/** What cannot be checked does not pass. */
export function checked<Result>(runtime: Runtime, check: () => Result, otherwise: Result): Result {
  try {
    return check();
  } catch (error) {
    runtime.report('A check failed', error);
    return otherwise;
  }
}

export function decisionOf(
  { enforced }: Runtime,
  stage: Decision['stage'],
  { outcome, reasons }: Verdict,
  more: Partial<Decision> = {},
): Decision {
  return { stage, outcome, enforced, reasons, text: '', tool: '', ...more };
}
