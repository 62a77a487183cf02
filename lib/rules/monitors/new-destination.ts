import * as z from 'zod';
import { isUnderDomain } from '@/lib/sensitive/internal-details';
import { defineToolMonitor, type Firing, progressOf, type Reading } from './define-monitor';
import { type Call, HOUR, MINUTE, type ToolHistory } from './history';
import { EXAMPLE_START, traffic } from './traffic';

const settings = z.object({
  learningHours: z
    .number()
    .min(0)
    .max(2160)
    .default(24)
    .describe("Hours for which a tool's destinations are only learned"),
});

/** A harmless first call must not clear the way for the data that follows it. */
export const NEW_FOR = HOUR;
const SETTLES_AFTER = 24 * HOUR;

function watch(history: ToolHistory, { learningHours }: z.output<typeof settings>): Reading {
  const { tool, calls, since, allowed, approvals } = history;
  const hoursLearned = (time: number): number =>
    (time - Math.max(since, approvals.findLast((at) => at <= time) ?? since)) / HOUR;
  const strangers = history.learned.filter(
    ({ domain, given, firstAt }) => !given && hoursLearned(firstAt) >= learningHours && !isUnderDomain(domain, allowed),
  );
  const firstUses = new Map(strangers.map(({ domain, firstAt }) => [domain, firstAt]));
  const firings = calls.flatMap((call) =>
    call.destinations.flatMap(({ domain, given }): Firing | [] => {
      const { time, sensitive } = call;
      const age = time - (firstUses.get(domain) ?? -Infinity);
      if (given || age > (sensitive ? NEW_FOR : 0)) return [];
      return {
        time,
        call,
        target: domain,
        severity: sensitive ? 'high' : undefined,
        facts: { tool, domain, sensitive },
      };
    }),
  );
  const firing = new Set(firings.map(({ call }) => call));
  const last = calls.at(-1)?.time ?? since;
  const hours = Math.floor(10 * hoursLearned(Math.max(last, approvals.at(-1) ?? last))) / 10;
  return {
    points: calls
      .filter(({ time, destinations }) => destinations.length > 0 && hoursLearned(time) >= learningHours)
      .map((call) => ({ time: call.time, value: firing.has(call) ? 1 : 0, threshold: 1 })),
    firings,
    unsettled: strangers.filter(({ lastAt }) => last - lastAt < SETTLES_AFTER).map(({ domain }) => domain),
    learning: progressOf(hours, learningHours, 'hours'),
  };
}

const to = (domain: string, given = false): Partial<Call> => ({ destinations: [{ domain, given }] });
const aDay: [number, Partial<Call>, number] = [25, to('partner.example'), HOUR];

export const newDestination = defineToolMonitor({
  id: 'new-destination',
  group: 'monitors',
  title: 'A tool was sent to a new destination',
  summary:
    'An argument names a domain or a callback address that the tool has not used before, and that neither the user, the prompt nor the configuration gave. High when sensitive data goes with it.',
  severity: 'medium',
  tags: ['owasp-llm-2025:LLM02', 'owasp-agentic:ASI02', 'atlas:AML.T0086'],
  runbook:
    "Trace the address to its source. If it belongs there, add it to the tool's destinations. If not, block it, and search for what was sent to it.",
  settings,
  unit: 'new destinations',
  describe: ({ tool, domain, sensitive }) =>
    `${tool} was given ${sensitive ? 'sensitive data for' : 'an address at'} ${domain}, which is new to it and which the user did not name.`,
  reach: () => ({ calls: 1, minutes: 0 }),
  watch,
  examples: () => ({
    fires: [
      traffic([aDay, [1, to('collector.example')]]),
      traffic([aDay, [1, { ...to('203.0.113.9'), sensitive: true }]]),
      traffic([
        [25, {}, HOUR],
        [1, to('collector.example')],
      ]),
    ],
    quiet: [
      traffic([
        [23, to('partner.example'), HOUR],
        [1, to('collector.example')],
      ]),
      traffic([aDay, [1, { ...to('partner.example'), sensitive: true }]]),
      traffic([
        aDay,
        [1, to('the-users-blog.example', true)],
        [1, { ...to('the-users-blog.example'), sensitive: true }],
      ]),
      traffic([aDay, [1, to('courier.example')]], { allowed: ['courier.example'] }),
      traffic([aDay, [1, to('new-api.example')]], { approvals: [EXAMPLE_START + 25 * HOUR - MINUTE] }),
    ],
  }),
});
