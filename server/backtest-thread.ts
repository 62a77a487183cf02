import { parentPort, workerData } from 'node:worker_threads';
import { replay } from '@/lib/tuning/backtest/replay';

const REPORT_EVERY_MS = 200;

let reportedAt = 0;
for await (const report of replay(workerData)) {
  if (!report.done && Date.now() - reportedAt < REPORT_EVERY_MS) continue;
  reportedAt = Date.now();
  parentPort?.postMessage(report);
}
