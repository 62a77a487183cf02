import { setTimeout as sleep } from 'node:timers/promises';
import { log } from '@/lib/log';

/** Registers a step of the shutdown. Steps run last first. */
export type OnStop = (step: () => Promise<unknown>) => void;

const STEP_TIMEOUT_MS = 10_000;

/** Starts, waits for a signal, and stops whatever was started, also when the start fails halfway. */
export async function runUntilSignal(start: (onStop: OnStop) => Promise<void>): Promise<void> {
  const steps: (() => Promise<unknown>)[] = [];
  // Later signals are ignored, as npm passes on the one that the terminal has already sent.
  const signalled = new Promise((resolve) => {
    for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, resolve);
  });
  try {
    await start((step) => steps.unshift(step));
    await signalled;
  } finally {
    for (const step of steps) {
      await Promise.race([step(), sleep(STEP_TIMEOUT_MS)]).catch((err: unknown) =>
        log.error({ err }, 'Stopping failed'),
      );
    }
  }
}
