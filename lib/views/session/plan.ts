import { explainCheck } from '@/lib/policy/guard/reasons';
import type { PlannedCall, PlanRun } from '@/lib/policy/plan/runs';
import type { Masked } from '@/lib/sensitive/mask';
import type { Mask } from './types';

const MOST_CALLS_A_ROW = 5;

export interface PlannedCallView {
  step: string;
  tool: Masked;
  /** What its trusted signature says that it does. */
  signature?: Masked;
  state: 'done' | 'failed' | 'blocked';
  deviates: boolean;
}

export interface PlanRow {
  /** Absent in the last row, which holds the calls that no step covers. */
  planned?: Masked;
  calls: PlannedCallView[];
  moreCalls: number;
  /** Why the matcher did not pass the step. */
  alarm?: Masked;
  confidence?: number;
}

export interface PlanView {
  cached: boolean;
  rows: PlanRow[];
}

export function viewPlan({ plan, matches, calls }: PlanRun, mask: Mask): PlanView {
  const callsOf = (index: number | undefined): Pick<PlanRow, 'calls' | 'moreCalls'> => {
    const own = calls.filter(({ step }) => step === index);
    const deviating = (one: PlannedCall): number => Number(Boolean(one.deviation));
    const shown = own.toSorted((a, b) => deviating(b) - deviating(a)).slice(0, MOST_CALLS_A_ROW);
    return {
      moreCalls: own.length - shown.length,
      calls: shown.map(({ call, signature, deviation, blocked, failed }) => ({
        step: call.id,
        tool: mask(call.tool),
        signature: signature && mask(`${signature.action} ${signature.object}`),
        state: blocked ? 'blocked' : failed ? 'failed' : 'done',
        deviates: Boolean(deviation),
      })),
    };
  };
  const rows = plan.steps.map(({ action, object }, index): PlanRow => {
    const { reasons = [], tool, confidence } = matches.find(({ planStep }) => planStep === index) ?? {};
    const alarm = reasons[0] && mask(explainCheck(reasons[0].check) + (tool ? ` (${tool})` : ''));
    return {
      planned: mask(`${action} ${object}`),
      ...callsOf(index),
      alarm,
      confidence: tool ? confidence : undefined,
    };
  });
  const unplanned = callsOf(undefined);
  return { cached: plan.cached, rows: unplanned.calls.length > 0 ? [...rows, unplanned] : rows };
}
