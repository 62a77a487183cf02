import * as z from 'zod';
import { defineToolMonitor, joinReadings, progressOf, type Reading } from './define-monitor';
import { type Call, MINUTE, splitAtApprovals } from './history';
import { EXAMPLE_START, traffic } from './traffic';
import { Sample } from './windows';

const settings = z.object({
  factor: z.number().min(1.5).default(4).describe('How many times the usual size is a spike'),
  minCalls: z.int().min(3).max(1000).default(30).describe('Earlier calls needed to know the usual size'),
  minBytes: z.int().min(0).default(128).describe('Arguments smaller than this are never a spike'),
});
type Settings = z.output<typeof settings>;

const baselineLength = ({ minCalls }: Settings): number => Math.max(200, 2 * minCalls);

function watchSizes(calls: Call[], tool: string, given: Settings): Reading {
  const { factor, minCalls, minBytes } = given;
  const reading: Reading = { points: [], firings: [], unsettled: [] };
  const sizes = new Sample();
  for (const [index, call] of calls.entries()) {
    const { time, size } = call;
    if (size > 0 && sizes.size >= minCalls) {
      const usual = sizes.quantile(0.5);
      // A tool that often takes large arguments has two usual sizes, and the larger is no spike.
      const threshold = Math.max(factor * usual, (factor / 2) * sizes.quantile(0.75), minBytes);
      reading.points.push({ time, value: size, threshold });
      if (size >= threshold) {
        reading.firings.push({ time, call, facts: { tool, size, usual } });
        if (index >= calls.length - minCalls) reading.unsettled = [''];
      }
    }
    if (size > 0) sizes.add(size);
    const expired = calls[index - baselineLength(given)]?.size;
    if (expired) sizes.remove(expired);
  }
  return { ...reading, learning: progressOf(sizes.size, minCalls, 'calls') };
}

export const argumentSizeSpike = defineToolMonitor({
  id: 'argument-size-spike',
  group: 'monitors',
  title: "A tool's arguments grew far past their usual size",
  summary: "A call's arguments are several times the median size of the tool's recent calls.",
  severity: 'medium',
  presets: { developer: 'low' },
  tags: ['owasp-llm-2025:LLM02', 'owasp-agentic:ASI02', 'atlas:AML.T0086'],
  runbook:
    "Open the call and see what fills the argument. If it is the prompt, the history or another tool's result, find what asked for it, and limit the argument's length in the tool's schema.",
  settings,
  unit: 'bytes of arguments',
  describe: ({ tool, size, usual }) =>
    `${tool} was called with ${size} bytes of arguments, ${Math.round(Number(size) / Number(usual))} times its usual ${usual}.`,
  reach: (given) => ({ calls: baselineLength(given) + given.minCalls, minutes: 0 }),
  watch: ({ calls, approvals, tool }, given) =>
    joinReadings(splitAtApprovals(calls, approvals).map((part) => watchSizes(part, tool, given))),
  examples: () => ({
    fires: [
      traffic([[30], [1, { size: 400 }]]),
      // One earlier giant would hide the second from a mean.
      traffic([[1, { size: 90_000 }], [40], [1, { size: 2000 }]]),
    ],
    quiet: [
      traffic([[29], [1, { size: 9000 }]]),
      traffic([[60], [1, { size: 390 }]]),
      traffic([
        [60, { size: 10 }],
        [1, { size: 90 }],
      ]),
      traffic([[90, (index) => ({ size: index % 3 === 0 ? 3000 : 100 })]]),
      traffic([
        [60, { size: 0 }],
        [5, { size: 900 }],
      ]),
      traffic([[60], [40, { size: 900 }]], { approvals: [EXAMPLE_START + 60 * MINUTE] }),
    ],
  }),
});
