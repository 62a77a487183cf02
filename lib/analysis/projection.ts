import type { Sql } from '@/lib/db/pool';
import type { Vault } from '@/lib/keys/vault';
import type { RulesConfig } from '@/lib/rules/config';
import type { Analysis } from './analyse';

/** One transaction of the worker, in one project. */
export interface Batch {
  sql: Sql;
  vault: Vault;
  config: RulesConfig;
  /** About the past, so nobody is to be told. */
  quiet: boolean;
  /** Every session whose rows are to be replaced. One that is not handed to `add` has gone. */
  sessionKeys: string[];
}

export interface AnalysedSession extends Analysis {
  key: string;
  /** The name of the agent, safe to store in plain. */
  agent: string;
  lastArrivalAt: Date;
  /** The traces whose root has not arrived, so that more evidence is likely. */
  openTraceIds: Set<string>;
}

/** Turns sessions into rows. `add` keeps only the rows, so that a batch never holds every session's index at once. */
export type Projection = (batch: Batch) => {
  add(analysed: AnalysedSession): void;
  store(): Promise<void>;
};

const EARLIEST_BELIEVABLE = Date.UTC(2001, 0, 1);
const MAX_CLOCK_LEAD_MS = 24 * 3600_000;

/** A missing time, or one far in the future, would hide a session from every recent period or pin it to the top. */
export function believableTime(time: number, { lastArrivalAt }: AnalysedSession): Date {
  const isBelievable = time >= EARLIEST_BELIEVABLE && time <= lastArrivalAt.getTime() + MAX_CLOCK_LEAD_MS;
  return isBelievable ? new Date(time) : lastArrivalAt;
}
