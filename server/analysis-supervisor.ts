import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { recordFailure } from '@/lib/analysis/failures';
import { metrics } from '@/lib/health/metrics';
import { log } from '@/lib/log';
import { BUNDLE_FOLDER } from './paths';
import { resourceLimits } from './thread-limits';

const RESTART_PAUSE_MS = 500;
/** Postgres ends a silent batch this much later than the supervisor would, so that an overrun is counted as one. */
const LEASE_MARGIN_MS = 2000;

/** Resolves, when the thread has died or overrun, to the jobs that it had in hand. */
function watch(thread: Worker, overrunMs: number): Promise<string[]> {
  let jobIds: string[] = [];
  let deadline: NodeJS.Timeout | undefined;
  let endTimer: (() => number) | undefined;
  thread.on('message', (ids: string[]) => {
    jobIds = ids;
    clearTimeout(deadline);
    if (ids.length === 0) return void endTimer?.();
    endTimer = metrics().batchSeconds.startTimer();
    deadline = setTimeout(() => {
      log.error({ jobs: ids.length }, 'Analysis overran');
      void thread.terminate();
    }, overrunMs);
  });
  thread.on('error', (err) => log.error({ err }, 'An analysis thread died'));
  return new Promise((resolve) => {
    thread.once('exit', () => {
      clearTimeout(deadline);
      resolve(jobIds);
    });
  });
}

/** Keeps one analysis thread running. Returns a function that stops it; its open batch rolls back. */
export function superviseAnalysis(overrunMs: number): () => Promise<unknown> {
  let isStopping = false;
  let thread: Worker;
  void (async (): Promise<void> => {
    while (!isStopping) {
      thread = new Worker(join(BUNDLE_FOLDER, 'analysis-thread.js'), {
        workerData: { leaseMs: overrunMs + LEASE_MARGIN_MS },
        resourceLimits,
      });
      const jobIds = await watch(thread, overrunMs);
      if (isStopping) return;
      metrics().threadRestarts.inc();
      await recordFailure(jobIds).catch(() => {});
      await sleep(RESTART_PAUSE_MS);
    }
  })();
  return () => {
    isStopping = true;
    return thread.terminate();
  };
}
