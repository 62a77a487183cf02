import { isDeepStrictEqual } from 'node:util';
import type { Extract } from './extract';
import { compareTraces, foldTraces, type Trace, toTrace } from './fold';
import { carryOver } from './per-step';
import { Threads } from './threads';
import type { Session, Step } from './types';

/** The newest traces are read again each time, since more of their spans may come. */
const OPEN_TRACES = 3;

function isSameStep(a: Step, b: Step | undefined): boolean {
  if (!b) return false;
  const [one, other] = [a, b] as unknown as [Record<string, unknown>, Record<string, unknown>];
  for (const key in one) if (one[key] !== other[key] && !isDeepStrictEqual(one[key], other[key])) return false;
  for (const key in other) if (!(key in one)) return false;
  return true;
}

/** Gives what `foldSession` gives, without matching each old model call's history again at every turn. */
export class GrowingSession {
  private readonly traces = new Map<string, Trace>();
  /** The traces whose exchanges `threads` has read for good. */
  private readonly settled = new Set<string>();
  private threads = new Threads();
  private settledUntil = -Infinity;
  private last?: Session;

  /** False when it would change what is settled. Then `clear`, and `put` every extract again. */
  canTake({ traceId, exchanges }: Extract): boolean {
    return !this.settled.has(traceId) && exchanges.every(({ start }) => start > this.settledUntil);
  }

  put(extract: Extract): void {
    this.traces.set(extract.traceId, toTrace(extract));
  }

  clear(): void {
    this.traces.clear();
    this.settled.clear();
    this.threads = new Threads();
    this.settledUntil = -Infinity;
  }

  /** Up to the first that has changed, the steps are the very objects of the fold before. */
  fold(): Session {
    const traces = [...this.traces.values()].sort(compareTraces);
    const open = this.settle(traces.filter(({ traceId, exchanges }) => exchanges[0] && !this.settled.has(traceId)));
    const threads = this.threads.copy();
    threads.read(open.flatMap(({ exchanges }) => exchanges));
    const session = foldTraces(traces, threads);

    const { steps } = session;
    const earlier = this.last?.agent === session.agent ? this.last.steps : [];
    for (let at = 0; at < steps.length && isSameStep(steps[at] as Step, earlier[at]); at++)
      steps[at] = earlier[at] as Step;
    carryOver(session, this.last);
    this.last = session;
    return session;
  }

  /** Settles the older traces, as far as no exchange of the rest starts among theirs. Returns the rest. */
  private settle(open: Trace[]): Trace[] {
    const startsOf = ({ exchanges }: Trace): number[] => exchanges.map(({ start }) => start);
    const earliestFrom: number[] = [];
    for (let at = open.length - 1; at >= 0; at--)
      earliestFrom[at] = startsOf(open[at] as Trace).reduce((a, b) => Math.min(a, b), earliestFrom[at + 1] ?? Infinity);
    let [count, latest] = [0, this.settledUntil];
    for (let at = 0; at < open.length - OPEN_TRACES; at++) {
      latest = startsOf(open[at] as Trace).reduce((a, b) => Math.max(a, b), latest);
      if (latest < (earliestFrom[at + 1] as number)) [count, this.settledUntil] = [at + 1, latest];
    }
    const done = open.slice(0, count);
    const exchanges = done.flatMap((trace) => trace.exchanges);
    this.threads.read(exchanges);
    // Where each call replays the whole chat, the inputs would take quadratic memory.
    for (const exchange of exchanges) exchange.input = [];
    for (const { traceId } of done) this.settled.add(traceId);
    return open.slice(count);
  }
}
