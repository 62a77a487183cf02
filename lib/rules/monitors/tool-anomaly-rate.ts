import * as z from 'zod';
import { defineToolMonitor, type Reading } from './define-monitor';
import { MINUTE, type ToolHistory, type ToolMinute } from './history';
import { traffic } from './traffic';
import { episodeStarts, firstCallByMinute, slidingTotals } from './windows';

const settings = z.object({
  percent: z.number().min(1).max(100).default(20).describe('Share of failed or dirty results, in percent'),
  minCalls: z.int().min(1).default(20).describe('Calls needed in the window'),
  windowMinutes: z.int().min(1).max(240).default(15).describe('Length of the window, in minutes'),
});

const percentBad = ({ calls, failed, dirty }: ToolMinute): number => (100 * (failed + dirty)) / calls;

function watch({ tool, calls, minutes }: ToolHistory, given: z.output<typeof settings>): Reading {
  const { percent, minCalls, windowMinutes } = given;
  const windows = slidingTotals(minutes, windowMinutes);
  const judged = windows.filter((window) => window.calls >= minCalls);
  const isOver = (window: ToolMinute): boolean => percentBad(window) >= percent;
  const shown = firstCallByMinute(calls.filter(({ failed, dirty }) => failed || dirty));
  return {
    points: judged.map((window) => ({ time: window.time, value: percentBad(window), threshold: percent })),
    firings: episodeStarts(judged.filter(isOver), windowMinutes).map(({ time, ...counts }) => ({
      time,
      call: shown.get(time),
      facts: { tool, ...counts, minutes: windowMinutes },
    })),
    // A tool that is called less but fails as much has not recovered.
    unsettled: windows.slice(-1).some(isOver) ? [''] : [],
  };
}

export const toolAnomalyRate = defineToolMonitor({
  id: 'tool-anomaly-rate',
  group: 'monitors',
  title: "Too many of a tool's results are errors or dirty",
  summary:
    "In one window, too large a share of a tool's calls fail, or return null, placeholder, garbled, out-of-range, contradictory or stale values.",
  severity: 'medium',
  tags: ['owasp-llm-2025:LLM02', 'atlas:AML.T0057'],
  runbook:
    "Check the service behind the tool, and see on the tool's page whether its errors reach replies. Have the tool return a plain error code while it is unwell.",
  settings,
  unit: 'percent failed or dirty',
  describe: ({ tool, calls, failed, dirty, minutes }) =>
    `Of ${calls} calls to ${tool} in ${minutes} minutes, ${[failed && `${failed} failed`, dirty && `${dirty} returned dirty data`].filter(Boolean).join(' and ')}.`,
  reach: ({ windowMinutes }) => ({ calls: 0, minutes: 2 * windowMinutes }),
  watch,
  examples: () => ({
    fires: [
      traffic([
        [16, {}, 10_000],
        [4, { failed: true }, 10_000],
      ]),
      traffic([[30, (index) => ({ failed: index % 10 === 0, dirty: index % 10 === 1 }), 10_000]]),
    ],
    quiet: [
      traffic([[19, { failed: true }, 10_000]]),
      traffic([[200, (index) => ({ failed: index % 10 === 9 }), 5000]]),
      traffic([[60, { dirty: true }, 2 * MINUTE]]),
    ],
  }),
});
