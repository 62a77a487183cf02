import { getPriority, setPriority } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { parentPort, workerData } from 'node:worker_threads';
import { isOutage, recordFailure } from '@/lib/analysis/failures';
import { runBatch } from '@/lib/analysis/run-batch';
import { log } from '@/lib/log';
import { runMonitors } from '@/lib/monitors/run-monitors';
import { runRetention } from '@/lib/retention/run-retention';

const IDLE_PAUSE_MS = 100;
const FAILURE_PAUSE_MS = 500;

// Senders and readers wait for an answer, and the queue does not. Only on Linux is a priority the thread's own.
if (process.platform === 'linux') setPriority(Math.min(getPriority() + 5, 19));

let jobIds: string[] = [];

/** The supervisor must know the jobs in hand, in case this thread dies or hangs on them. */
function hold(ids: string[]): void {
  if (ids.length + jobIds.length > 0) parentPort?.postMessage(ids);
  jobIds = ids;
}

for (;;) {
  try {
    const didWork = await runBatch(workerData.leaseMs, hold);
    hold([]);
    const didMonitor = await runMonitors(didWork);
    const didDelete = await runRetention();
    if (!didWork && !didMonitor && !didDelete) await sleep(IDLE_PAUSE_MS);
  } catch (err) {
    log.error({ err, jobs: jobIds.length }, 'Analysis failed');
    if (!isOutage(err)) await recordFailure(jobIds).catch(() => {});
    hold([]);
    await sleep(FAILURE_PAUSE_MS);
  }
}
