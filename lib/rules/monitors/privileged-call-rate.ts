import * as z from 'zod';
import { actionOfName } from '@/lib/policy/wording/actions';
import { defineToolMonitor, joinReadings, progressOf, type Reading } from './define-monitor';
import { type Call, MINUTE, minuteOf, splitAtApprovals, type ToolHistory, type ToolMinute } from './history';
import { traffic } from './traffic';
import { episodeStarts, firstCallByMinute, Sample, slidingTotals } from './windows';

const settings = z.object({
  perSession: z.int().min(2).default(10).describe('Calls in one session that are too many'),
  factor: z.number().min(1.5).default(5).describe('How many times the usual rate is too often'),
  windowMinutes: z.int().min(1).max(240).default(15).describe('Length of the window, in minutes'),
  minCalls: z.int().min(1).default(10).describe('Fewer calls than this in a window are never too many'),
  learningMinutes: z
    .int()
    .min(1)
    .max(200)
    .default(10)
    .describe('Earlier minutes with calls needed to know the usual rate'),
});
type Settings = z.output<typeof settings>;

/** Minutes with calls, not minutes of the clock, so that a rarely used tool has a baseline too. */
const BASELINE_MINUTES = 200;

/** Until an admin has given the tool a trusted signature, its name is all there is to go by. */
export function isHighRisk({ tool, policy }: Pick<ToolHistory, 'tool' | 'policy'>): boolean {
  if (policy?.signature) return policy.signature.risk === 'high';
  const action = actionOfName(tool);
  return action === 'delete' || action === 'pay';
}

function watchRate(minutes: ToolMinute[], { tool, calls }: ToolHistory, given: Settings): Reading {
  const { factor, windowMinutes, minCalls, learningMinutes } = given;
  const windows = slidingTotals(minutes, windowMinutes);
  const earlier = new Sample();
  let next = 0;
  const judged = windows.flatMap(({ time, calls: value }) => {
    // Only windows that ended before this one began, or a burst would raise its own threshold.
    for (; (windows[next] as ToolMinute).time <= time - windowMinutes * MINUTE; next++) {
      earlier.add((windows[next] as ToolMinute).calls);
      const expired = windows[next - BASELINE_MINUTES];
      if (expired) earlier.remove(expired.calls);
    }
    const usual = earlier.quantile(0.5);
    return earlier.size < learningMinutes ? [] : { time, value, usual, threshold: Math.max(factor * usual, minCalls) };
  });
  const over = judged.filter(({ value, threshold }) => value >= threshold);
  const shown = firstCallByMinute(calls);
  return {
    points: judged,
    firings: episodeStarts(over, windowMinutes).map(({ time, value, usual }) => ({
      time,
      call: shown.get(time),
      facts: { tool, calls: value, usual, minutes: windowMinutes },
    })),
    unsettled: over.length > 0 && over.at(-1) === judged.at(-1) ? [''] : [],
    learning: progressOf(earlier.size, learningMinutes, 'minutes with calls'),
  };
}

function watch(history: ToolHistory, given: Settings): Reading {
  const { tool, calls, minutes, approvals } = history;
  const rate = joinReadings(splitAtApprovals(minutes, approvals).map((part) => watchRate(part, history, given)));
  const loops = calls
    .filter(({ nth }) => nth === given.perSession)
    .map((call) => ({ time: call.time, call, facts: { tool, calls: call.nth } }));
  const windowStart = (minutes.at(-1)?.time ?? 0) - given.windowMinutes * MINUTE;
  const isLooping = calls.some(({ nth, time }) => nth >= given.perSession && minuteOf(time) > windowStart);
  return { ...rate, firings: [...rate.firings, ...loops], unsettled: isLooping ? [''] : rate.unsettled };
}

const inOneSession = (index: number): Partial<Call> => ({ sessionKey: 'loop', nth: index + 1 });
const signed = (risk: 'low' | 'high'): ToolHistory['policy'] => ({
  trust: 'unknown',
  takesHistory: false,
  suspended: false,
  signature: { action: 'update', object: 'account', risk },
});

export const privilegedCallRate = defineToolMonitor({
  id: 'privileged-call-rate',
  group: 'monitors',
  title: 'A high-risk tool was called too often',
  summary:
    'A high-risk tool is called in a loop in one session, or far more often than usual in a window. Its trusted signature says whether it is high-risk; with none, a tool whose name says that it deletes or pays is.',
  severity: 'medium',
  tags: ['owasp-llm-2025:LLM06', 'owasp-agentic:ASI02', 'owasp-agentic:ASI03', 'atlas:AML.T0053'],
  runbook:
    'Check what the calls changed and whether anyone asked for them. Suspend the tool while you look, then cap its calls in a session or require a confirmation.',
  settings,
  unit: 'calls in the window',
  describe: ({ tool, calls, usual, minutes }) =>
    minutes
      ? `The high-risk tool ${tool} was called ${calls} times in ${minutes} minutes, against its usual ${usual}.`
      : `One session called the high-risk tool ${tool} at least ${calls} times.`,
  appliesTo: isHighRisk,
  reach: ({ windowMinutes }) => ({ calls: 200, minutes: BASELINE_MINUTES + 3 * windowMinutes }),
  watch,
  examples: () => ({
    fires: [
      traffic([[10, inOneSession, 1000]], { tool: 'delete_file' }),
      traffic([[10, inOneSession, 1000]], { tool: '退款' }),
      traffic(
        [
          [24, {}, 5 * MINUTE],
          [20, {}, 10_000],
        ],
        { tool: 'set_limit', policy: signed('high') },
      ),
    ],
    quiet: [
      traffic([[9, inOneSession, 1000]], { tool: 'delete_file' }),
      traffic([[50, inOneSession, 1000]], { tool: 'get_order' }),
      traffic([[50, inOneSession, 1000]], { tool: 'clear_cache', policy: signed('low') }),
      traffic([[2000, {}, 2000]], { tool: 'issue_refund' }),
      traffic(
        [
          [24, {}, 60 * MINUTE],
          [6, {}, 10_000],
        ],
        { tool: 'issue_refund' },
      ),
      traffic(
        [
          [3, {}, 30 * MINUTE],
          [40, {}, 1000],
        ],
        { tool: 'issue_refund' },
      ),
    ],
  }),
});
