import pLimit, { type LimitFunction } from 'p-limit';
import { Refusal } from './refusal';

/** Fewer than the pool's connections, so that one project's flood always leaves some for the others. */
const AT_ONCE = 8;
/** By then its sender is about to give up and send it again. */
const LONGEST_WAIT_MS = 8000;

const lines = new Map<number, LimitFunction>();

/** Each project's requests wait in a line of their own for the processor and the database. */
export function inTurn<Result>(projectId: number, work: () => Promise<Result>): Promise<Result> {
  const line = lines.get(projectId) ?? pLimit(AT_ONCE);
  lines.set(projectId, line);
  const since = performance.now();
  return line(() => {
    if (performance.now() - since < LONGEST_WAIT_MS) return work();
    throw new Refusal('unavailable', 'The collector is busy. Send this again shortly.');
  });
}
