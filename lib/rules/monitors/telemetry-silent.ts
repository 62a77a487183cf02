import * as z from 'zod';
import type { Facts } from '@/lib/rules/types';
import { defineAgentMonitor, type Firing, progressOf, type Reading } from './define-monitor';
import { type AgentHistory, type AgentMinute, MINUTE } from './history';
import { reporting } from './traffic';

const settings = z.object({
  minutes: z.int().min(2).max(1440).default(30).describe('Minutes without spans, content or analysis'),
  steadyMinutes: z
    .int()
    .min(2)
    .max(1440)
    .default(60)
    .describe('How long an agent must have reported, with no pause over half of that silence, to count as steady'),
});
type Settings = z.output<typeof settings>;

/** For each row, how many minutes the rows have run by then without a long pause. */
function steadiness(rows: AgentMinute[], { minutes }: Settings): number[] {
  let start = 0;
  return rows.map(({ time }, index) => {
    if (time - (rows[index - 1]?.time ?? -Infinity) > (minutes / 2) * MINUTE) start = time;
    return (time - start) / MINUTE;
  });
}

function watchSpans({ minutes: rows, now }: AgentHistory, given: Settings): Reading {
  const { minutes, steadyMinutes } = given;
  const steady = steadiness(rows, given);
  const reading: Reading = { points: [], firings: [], unsettled: [] };
  for (const [index, row] of rows.entries()) {
    if ((steady[index] as number) < steadyMinutes) continue;
    const [start, end] = [row.time + MINUTE, rows[index + 1]?.time ?? now];
    const value = Math.max(0, end - start) / MINUTE;
    reading.points.push({ time: end, value, threshold: minutes });
    if (value < minutes) continue;
    reading.firings.push({ time: start + minutes * MINUTE, target: 'spans', facts: { lost: 'spans', minutes } });
    if (index === rows.length - 1) reading.unsettled.push('spans');
  }
  return { ...reading, learning: progressOf(steady.at(-1) ?? 0, steadyMinutes, 'steady minutes') };
}

/** Spans that go on arriving bare. A pause is no sign of that, so it starts the count again. */
function contentLosses(rows: AgentMinute[], given: Settings): Firing[] {
  const { minutes, steadyMinutes } = given;
  const full = rows.filter(({ hasContent }) => hasContent);
  const steady = steadiness(full, given);
  const lastSteady = new Set(full.filter((_, index) => (steady[index] as number) >= steadyMinutes));
  const running = steadiness(rows, given);
  let since: AgentMinute | undefined;
  return rows.flatMap((row, index) => {
    if (row.hasContent) since = lastSteady.has(row) ? row : undefined;
    if (!since || Math.min((row.time - since.time) / MINUTE, running[index] as number) < minutes) return [];
    since = undefined;
    return { time: row.time, target: 'content', facts: { lost: 'content', minutes } };
  });
}

function watch(history: AgentHistory, given: Settings): Reading {
  const { minutes: rows, now, waitingSince = now } = history;
  const reading = watchSpans(history, given);
  const working = rows.filter(({ hasContent }) => hasContent !== null);
  reading.firings.push(...contentLosses(working, given));
  if (working.at(-1)?.hasContent === false) reading.unsettled.push('content');
  const time = waitingSince + given.minutes * MINUTE;
  if (time <= now) {
    reading.firings.push({ time, target: 'analysis', facts: { lost: 'analysis', minutes: given.minutes } });
    reading.unsettled.push('analysis');
  }
  return reading;
}

function describe({ lost, minutes }: Facts): string {
  if (lost === 'analysis') return `Traces have waited more than ${minutes} minutes for analysis, so alerts are late.`;
  return lost === 'content'
    ? `The agent's spans came without messages, arguments or results for ${minutes} minutes, so most rules are blind.`
    : `The agent reported steadily, then sent nothing for ${minutes} minutes.`;
}

const behindBy = (minutes: number): AgentHistory => ({ minutes: [], now: minutes * MINUTE, waitingSince: 0 });

export const telemetrySilent = defineAgentMonitor({
  id: 'telemetry-silent',
  group: 'monitors',
  title: 'Headwater has gone blind',
  summary:
    'An agent that reported steadily stops, or goes on without content, or analysis falls behind. Imports and one-off senders never count as steady.',
  severity: 'medium',
  tags: [],
  runbook:
    'With no spans, check that the agent runs, its exporter and its key. With no content, switch content capture back on. With analysis behind, check that a worker runs, and add more.',
  settings,
  unit: 'minutes of silence',
  describe,
  watch,
  examples: () => ({
    fires: [
      reporting([61, 'content'], [30, 'nothing']),
      reporting([90, 'content'], [45, 'nothing'], [5, 'content']),
      reporting([90, 'content'], [30, 'bare spans']),
      behindBy(30),
    ],
    quiet: [
      reporting([90, 'content'], [29, 'nothing']),
      reporting([5, 'content'], [600, 'nothing']),
      reporting([10, 'content'], [50, 'nothing'], [10, 'content'], [50, 'nothing']),
      reporting([90, 'content'], [200, 'health checks']),
      reporting([200, 'bare spans']),
      reporting([90, 'content'], [20, 'bare spans'], [1, 'content'], [20, 'bare spans']),
      behindBy(29),
    ],
  }),
});
