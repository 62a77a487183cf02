import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { FastifyInstance } from 'fastify';
import { backtestThreads } from '@/lib/tuning/backtest/threads';
import { BUNDLE_FOLDER } from './paths';
import { resourceLimits } from './thread-limits';

/** Lets the pages start backtests, and ends those that would hold up a stop. */
export function allowBacktests(app: FastifyInstance): void {
  const threads = backtestThreads();
  threads.start = (workerData) =>
    new Worker(join(BUNDLE_FOLDER, 'backtest-thread.js'), {
      workerData,
      resourceLimits,
    });
  app.addHook('preClose', async () => {
    await Promise.all([...threads.running].map((thread) => thread.terminate()));
  });
}
