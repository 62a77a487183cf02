import type { z } from 'zod';
import type { RuleInfo } from '@/lib/rules/define-rule';
import type { Facts, Severity } from '@/lib/rules/types';
import type { AgentHistory, Call, ToolHistory } from './history';

/** The signal at one time. The monitor is over its threshold from `value >= threshold`. */
export interface Point {
  time: number;
  value: number;
  threshold: number;
}

export interface Firing {
  time: number;
  target?: string;
  /** Only when this case is graver than the monitor's default. */
  severity?: Severity;
  facts: Facts;
  /** The call that shows it best. */
  call?: Call;
}

export interface Progress {
  have: number;
  need: number;
  unit: string;
}

export interface Reading {
  points: Point[];
  firings: Firing[];
  /** The targets whose signal has not returned by the end of the history. `''` stands for no target. */
  unsettled: string[];
  /** Set when, at the end of the history, the baseline lacks its minimum sample. */
  learning?: Progress;
}

export interface Monitor<History, Settings extends z.ZodObject = z.ZodObject> extends RuleInfo<Settings> {
  /** What the values of its points measure. */
  unit: string;
  watch(history: History, settings: z.output<Settings>): Reading;
  /** A function, so that only the test pays for building them. */
  examples(): { fires: History[]; quiet: History[] };
}

/** How many earlier calls, and earlier minutes with calls, can bear on a verdict. It bounds every evaluation. */
export interface Reach {
  calls: number;
  minutes: number;
}

export interface ToolMonitor<Settings extends z.ZodObject = z.ZodObject> extends Monitor<ToolHistory, Settings> {
  reach(settings: z.output<Settings>): Reach;
  appliesTo?(tool: Pick<ToolHistory, 'tool' | 'policy'>): boolean;
}

export function defineToolMonitor<Settings extends z.ZodObject>(monitor: ToolMonitor<Settings>): ToolMonitor<Settings> {
  return monitor;
}

export function defineAgentMonitor<Settings extends z.ZodObject>(
  monitor: Monitor<AgentHistory, Settings>,
): Monitor<AgentHistory, Settings> {
  return monitor;
}

export function progressOf(have: number, need: number, unit: string): Progress | undefined {
  return have < need ? { have, need, unit } : undefined;
}

/** Joins the readings of the stretches between approvals. The last one says how things stand. */
export function joinReadings(readings: Reading[]): Reading {
  return {
    unsettled: [],
    ...readings.at(-1),
    points: readings.flatMap(({ points }) => points),
    firings: readings.flatMap(({ firings }) => firings),
  };
}
