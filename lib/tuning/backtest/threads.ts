import type { Worker } from 'node:worker_threads';
import { singleton } from '@/lib/singleton';
import type { BacktestJob } from './replay';

interface BacktestThreads {
  running: Set<Worker>;
  /** Set by the server, since the pages' bundle cannot know where the thread's script is. */
  start?: (job: BacktestJob) => Worker;
}

export const backtestThreads = singleton('backtest-threads', (): BacktestThreads => ({ running: new Set() }));
