import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { recordFailure } from '@/lib/analysis/queue';
import { log } from '@/lib/log';
import { BUNDLE_FOLDER } from './paths';

const MAX_HEAP_MB = 2048;
const RESTART_PAUSE_MS = 500;

/** Resolves, when the thread has died or overrun, to the jobs that it had in hand. */
function watch(thread: Worker, overrunMs: number): Promise<string[]> {
  let jobIds: string[] = [];
  let deadline: NodeJS.Timeout | undefined;
  thread.on('message', (ids: string[]) => {
    jobIds = ids;
    clearTimeout(deadline);
    if (ids.length === 0) return;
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
        resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MB },
      });
      const jobIds = await watch(thread, overrunMs);
      if (isStopping) return;
      await recordFailure(jobIds).catch(() => {});
      await sleep(RESTART_PAUSE_MS);
    }
  })();
  return () => {
    isStopping = true;
    return thread.terminate();
  };
}
