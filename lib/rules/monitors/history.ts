import type { SourceKind } from '@/lib/lineage/types';
import type { ToolPolicy } from '@/lib/policy/tool-policy';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;

export const minuteOf = (time: number): number => Math.floor(time / MINUTE) * MINUTE;

export interface CallDestination {
  domain: string;
  /** The user, the prompt or the configuration had named it. */
  given: boolean;
}

/** What is kept of one tool call: names and sizes, never a value. Times are epoch milliseconds. */
export interface Call {
  time: number;
  sessionKey: string;
  /** Its number among this tool's calls in the session, from 1. */
  nth: number;
  /** Bytes of arguments; 0 when they were not captured. */
  size: number;
  names: string[];
  sources: SourceKind[];
  /** The start of the hash of the definition that was on offer; `''` when none was recorded. */
  definition: string;
  failed: boolean;
  dirty: boolean;
  destinations: CallDestination[];
  /** Sensitive data went to a destination that was not given. */
  sensitive: boolean;
}

/** A minute in which a tool was called. */
export interface ToolMinute {
  time: number;
  calls: number;
  failed: number;
  dirty: number;
}

export interface LearnedDestination extends CallDestination {
  firstAt: number;
  lastAt: number;
}

/** A stretch of the past of one agent's tool in one environment. Lists run in time order. */
export interface ToolHistory {
  tool: string;
  policy?: ToolPolicy;
  calls: Call[];
  minutes: ToolMinute[];
  /** The minute of the tool's first call ever. */
  since: number;
  /** At least the domains that `calls` name. `given` is as it was at the first use. */
  learned: LearnedDestination[];
  /** The domains that the configuration allows now, which may be more than when the calls were analysed. */
  allowed: string[];
  approvals: number[];
  /** When each changed definition that nobody has approved was first seen. */
  unapprovedChanges: number[];
}

/** A minute in which an agent sent live spans. */
export interface AgentMinute {
  time: number;
  /** Null when none of them was a model call or a tool call, so that there was no content to send. */
  hasContent: boolean | null;
}

export interface AgentHistory {
  minutes: AgentMinute[];
  /** Everything sent before this time is in `minutes`. */
  now: number;
  /** When the oldest live trace that awaits analysis arrived. */
  waitingSince?: number;
}

/** Ties are broken by what the calls are, never by when they arrived. */
export function byTime(a: Call, b: Call): number {
  return a.time - b.time || (a.sessionKey === b.sessionKey ? a.nth - b.nth : a.sessionKey < b.sessionKey ? -1 : 1);
}

/** Cuts rows at each approval, where baselines start again. The last part is the one in force, and may be empty. */
export function splitAtApprovals<Row extends { time: number }>(rows: Row[], approvals: number[]): Row[][] {
  const starts = [-Infinity, ...approvals];
  return starts.map((start, index) =>
    rows.filter(({ time }) => time >= start && time < (starts[index + 1] ?? Infinity)),
  );
}

/** The first and last use of each domain among calls that are in time order. */
export function usesOfDomains(calls: Call[]): Map<string, LearnedDestination> {
  const uses = new Map<string, LearnedDestination>();
  for (const { time, destinations } of calls) {
    for (const to of destinations) uses.set(to.domain, { ...to, firstAt: time, ...uses.get(to.domain), lastAt: time });
  }
  return uses;
}
