import type { Worker } from 'node:worker_threads';
import type { Access } from '@/lib/access/access';
import type { RulesConfig } from '@/lib/rules/config';
import { singleton } from '@/lib/singleton';
import type { SessionRange } from '@/lib/tuning/session-range';

export interface BacktestJob {
  access: Access;
  saved: RulesConfig;
  /** The same object as `saved` when nothing changes. */
  draft: RulesConfig;
  range: SessionRange;
  /** The rules and monitors to run. */
  ruleIds: string[];
  /** The monitors whose signal is wanted. */
  chartedIds: string[];
}

interface BacktestThreads {
  running: Set<Worker>;
  /** Set by the server, since the pages' bundle cannot know where the thread's script is. */
  start?: (job: BacktestJob) => Worker;
}

export const backtestThreads = singleton('backtest-threads', (): BacktestThreads => ({ running: new Set() }));
