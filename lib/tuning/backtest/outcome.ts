import type { MonitorSignal } from '@/lib/monitors/monitor-signal';
import type { Severity } from '@/lib/rules/types';
import type { Selection } from '@/lib/views/session/types';

/** What a proposal does to one finding. One that is `regraded` fires still, at another severity. */
export const FATES = ['added', 'stopped', 'regraded', 'kept'] as const;
export type Fate = (typeof FATES)[number];

export interface Example {
  title: string;
  severity: Severity;
  agent: string;
  time: number;
  /** Absent when a monitor has no call to point at. */
  sessionKey?: string;
  selection?: Selection;
}

export interface RuleOutcome extends Record<Fate, number> {
  rule: string;
  /** Findings under the proposal: the added, the regraded and the kept. */
  fires: number;
  examples: Record<Fate, Example[]>;
}

export type Signal = { rule: string } & Pick<MonitorSignal, 'unit' | 'series'>;

/** One line of a backtest's stream. Each holds the whole result so far. */
export interface BacktestReport {
  done: boolean;
  error?: string;
  sessions: number;
  totalSessions: number;
  spans: number;
  /** Sessions that could not be read or analysed. */
  skipped: number;
  rules: RuleOutcome[];
  /** Of the monitors that were changed or asked for, under the proposal. */
  signals: Signal[];
}

export const EMPTY_REPORT: BacktestReport = {
  done: false,
  sessions: 0,
  totalSessions: 0,
  spans: 0,
  skipped: 0,
  rules: [],
  signals: [],
};

const MAX_EXAMPLES = 5;

interface Compared {
  rule: string;
  identity: string;
  severity: Severity;
}

/** Adds to `outcomes` what became of each finding. Only the first few of a kind are made into examples. */
export function tally<Found extends Compared>(
  outcomes: RuleOutcome[],
  before: Found[],
  after: Found[],
  exampleOf: (found: Found) => Example,
): void {
  function count(found: Found, fate: Fate): void {
    let outcome = outcomes.find(({ rule }) => rule === found.rule);
    if (!outcome) {
      const examples = { added: [], stopped: [], regraded: [], kept: [] };
      outcome = { rule: found.rule, fires: 0, added: 0, stopped: 0, regraded: 0, kept: 0, examples };
      outcomes.push(outcome);
    }
    if (fate !== 'stopped') outcome.fires++;
    if (outcome[fate]++ < MAX_EXAMPLES) outcome.examples[fate].push(exampleOf(found));
  }
  const unmatched = new Map(before.map((found) => [found.identity, found]));
  for (const found of after) {
    const former = unmatched.get(found.identity);
    unmatched.delete(found.identity);
    count(found, former ? (former.severity === found.severity ? 'kept' : 'regraded') : 'added');
  }
  for (const found of unmatched.values()) count(found, 'stopped');
}
