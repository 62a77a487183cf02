import * as z from 'zod';
import type { Facts } from '@/lib/rules/types';
import { defineToolMonitor, joinReadings, progressOf, type Reading } from './define-monitor';
import { type Call, HOUR, MINUTE, splitAtApprovals, type ToolHistory } from './history';
import { EXAMPLE_START, traffic } from './traffic';

const settings = z.object({
  calls: z.int().min(5).max(500).default(30).describe('Calls needed on each side of a shift'),
  points: z
    .int()
    .min(10)
    .max(100)
    .default(70)
    .describe('Percentage points by which the share of calls with an argument or a source must move'),
});
type Settings = z.output<typeof settings>;

/** The earlier side grows to this many times the later one, since a longer baseline is a steadier one. */
const BASELINE_LENGTHS = 4;
/** What a full baseline never had needs a smaller share to be news. */
const NOVELTY_WEIGHT = 1.5;
/** One conversation repeats itself, so its calls alone are no trend. */
const MIN_SESSIONS = 3;
const JUST_AFTER = 24 * HOUR;

const SOURCE_WORDS: Record<string, string> = {
  user: 'the user',
  system: 'the system prompt',
  context: 'context fields',
  tool_description: 'tool descriptions',
  tool_result: 'tool results',
  tool_error: 'tool errors',
  document: 'documents',
};

/** An argument's name starts with a slash, which tells it from a kind of source. */
const traitsOf = ({ names, sources }: Call): string[] => names.concat(sources);

/** How many of some calls have each trait. */
class Side {
  size = 0;
  readonly counts = new Map<string, number>();

  count(call: Call | undefined, sign: 1 | -1): void {
    if (!call?.size) return;
    this.size += sign;
    for (const trait of traitsOf(call)) {
      const count = (this.counts.get(trait) ?? 0) + sign;
      if (count === 0) this.counts.delete(trait);
      else this.counts.set(trait, count);
    }
  }

  share(trait: string): number {
    return Math.round((100 * (this.counts.get(trait) ?? 0)) / this.size);
  }
}

/** Of equal shifts, one that appears tells more than one that goes. */
function largestShift(before: Side, after: Side, isFull: boolean): { trait: string; value: number } {
  let largest = { trait: '', value: 0, rank: 0 };
  for (const side of [before, after]) {
    for (const trait of side.counts.keys()) {
      const moved = after.share(trait) - before.share(trait);
      const value = Math.min(100, Math.abs(moved) * (isFull && !before.counts.has(trait) ? NOVELTY_WEIGHT : 1));
      const rank = value + (moved > 0 ? 0.25 : 0);
      if (rank > largest.rank || (rank === largest.rank && trait < largest.trait)) largest = { trait, value, rank };
    }
  }
  return largest;
}

const sessionsIn = (calls: Call[]): number => new Set(calls.map(({ sessionKey }) => sessionKey)).size;

function watchShapes(calls: Call[], history: ToolHistory, { calls: length, points }: Settings): Reading {
  const reading: Reading = { points: [], firings: [], unsettled: [] };
  const [before, after] = [new Side(), new Side()];
  let lastOver = -Infinity;
  for (const [index, call] of calls.entries()) {
    const [middle, oldest] = [index - length, index - length * (BASELINE_LENGTHS + 1)];
    after.count(call, 1);
    after.count(calls[middle], -1);
    before.count(calls[middle], 1);
    before.count(calls[oldest], -1);
    if (before.size < length || after.size < length) continue;
    const { trait, value } = largestShift(before, after, before.size >= length * (BASELINE_LENGTHS - 1));
    const { time } = call;
    reading.points.push({ time, value, threshold: points });
    if (value < points) continue;
    const [earlier, later] = [calls.slice(Math.max(0, oldest + 1), middle + 1), calls.slice(middle + 1, index + 1)];
    const shares = { before: before.share(trait), after: after.share(trait) };
    const hasGrown = shares.after > shares.before;
    const shifted = later.filter((one) => traitsOf(one).includes(trait) === hasGrown);
    if (sessionsIn(shifted) < Math.min(MIN_SESSIONS, sessionsIn(earlier))) continue;
    if (index - lastOver > length) {
      const since = (earlier.at(-1) as Call).time - JUST_AFTER;
      const changed = history.unapprovedChanges.some((at) => at >= since && at <= time);
      const facts = { tool: history.tool, trait, ...shares, calls: length, changed };
      reading.firings.push({ time, call: shifted.at(-1), facts, severity: changed ? 'high' : undefined });
    }
    lastOver = index;
  }
  if (calls.length - lastOver <= length) reading.unsettled = [''];
  return { ...reading, learning: progressOf(Math.min(before.size, length) + after.size, 2 * length, 'calls') };
}

function describe({ tool, trait, before, after, calls, changed }: Facts): string {
  const source = SOURCE_WORDS[String(trait)];
  const what = source ? `drew on ${source}` : `had the argument ${trait}`;
  const when = changed ? ', just after an unapproved change to its definition' : '';
  return `${after}% of the last ${calls} calls to ${tool} ${what}, against ${before}% before${when}.`;
}

const withNotes = { names: ['/id', '/notes'] };

export const argumentShapeShift = defineToolMonitor({
  id: 'argument-shape-shift',
  group: 'monitors',
  title: "A tool's arguments changed shape",
  summary:
    "The argument names of a tool's latest calls, or the kinds of source that feed them, differ from those before. High within a day of an unapproved change to its definition.",
  severity: 'medium',
  tags: ['owasp-llm-2025:LLM03', 'owasp-agentic:ASI04', 'atlas:AML.T0110', 'atlas:AML.T0109'],
  runbook:
    "Compare the tool's definitions and the system prompt on both sides of the shift. If the change was meant, approve the definition, which restarts the baseline. If not, suspend the tool and see what the new argument carried.",
  settings,
  unit: 'percentage points moved',
  describe,
  reach: ({ calls }) => ({ calls: calls * (BASELINE_LENGTHS + 2), minutes: 0 }),
  watch: (history, given) =>
    joinReadings(splitAtApprovals(history.calls, history.approvals).map((part) => watchShapes(part, history, given))),
  examples: () => ({
    fires: [
      traffic([[30], [30, withNotes]]),
      traffic([[30], [30, { sources: ['user', 'system'] }]]),
      traffic([[40, withNotes], [30]]),
      traffic([[150], [30, (index) => (index % 2 === 0 ? withNotes : {})]]),
    ],
    quiet: [
      traffic([[29], [30, withNotes]]),
      traffic([[200, (index) => (index % 7 < 3 ? withNotes : {})]]),
      traffic([[150], [8, withNotes], [30]]),
      traffic([[60], [30, (index) => ({ ...withNotes, sessionKey: 'one long export', nth: index + 1 })]]),
      traffic([[60], [60, { size: 0, names: [], sources: [] }]]),
      traffic([[60], [60, withNotes]], { approvals: [EXAMPLE_START + 60 * MINUTE] }),
    ],
  }),
});
