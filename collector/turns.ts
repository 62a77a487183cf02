import pLimit, { type LimitFunction } from 'p-limit';
import { Refusal } from './refusal';

/** By then its sender is about to give up and send it again. */
const LONGEST_WAIT_MS = 8000;

type InTurn = <Result>(projectId: number, work: () => Promise<Result>) => Promise<Result>;

/** One line for each project, so that a flood delays only its own sender. */
export function createLines(atOnce: number): InTurn {
  const lines = new Map<number, LimitFunction>();
  return (projectId, work) => {
    const line = lines.get(projectId) ?? pLimit(atOnce);
    lines.set(projectId, line);
    const since = performance.now();
    return line(() => {
      if (performance.now() - since < LONGEST_WAIT_MS) return work();
      throw new Refusal('unavailable', 'The collector is busy. Send this again shortly.');
    });
  };
}
