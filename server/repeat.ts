import { setTimeout as sleep } from 'node:timers/promises';
import { log } from '@/lib/log';

/** Runs a chore again and again, with a pause between runs. Returns a function that stops it. */
export function repeat(name: string, pauseMs: number, chore: () => Promise<unknown>): () => Promise<void> {
  const stopping = new AbortController();
  const loop = (async (): Promise<void> => {
    while (!stopping.signal.aborted) {
      await sleep(pauseMs, undefined, { signal: stopping.signal }).catch(() => {});
      await chore().catch((err: unknown) => log.error({ err }, `${name} failed`));
    }
  })();
  return () => {
    stopping.abort();
    return loop;
  };
}
