import { compareText, firstIndex } from '@/lib/collections';
import { type Activity, byStart, type Supply } from './activity';
import { withDecisions } from './decisions';
import { joinExecutions } from './executions';
import type { Extract } from './extract';
import { gapsOf } from './gaps';
import { type PackedActivity, unpack } from './packing';
import { stepsOf } from './steps';
import { Threads } from './threads';
import { emptySlot, type Slot } from './timeline';
import type { Session } from './types';

/** An extract, unpacked. */
export interface Trace extends Omit<Extract, keyof PackedActivity>, Activity {}

export function toTrace(extract: Extract): Trace {
  const { texts, parts, offers, ...rest } = extract;
  return Object.assign(rest, unpack(extract, extract.traceId));
}

export const compareTraces = (a: Trace, b: Trace): number => a.start - b.start || compareText(a.traceId, b.traceId);

function placeSupplies(supplies: Supply[], slots: Slot[]): void {
  for (const origin of supplies) {
    const { fields, retriever, documents = [], definitions } = origin;
    // Starts are rounded to the millisecond, and ends are not.
    const ready = fields ? origin.start : Math.max(origin.start, origin.end - 1);
    const slot = slots[firstIndex(slots, ({ exchange }) => !exchange || exchange.start >= ready)] as Slot;
    if (fields) slot.supplied.push({ origin, fields });
    for (const document of documents) slot.supplied.push({ origin, retriever, document });
    for (const definition of definitions) slot.described.push(definition);
  }
}

/** `traces` are in order. `threads` has read their exchanges, and is used up. */
export function foldTraces(traces: Trace[], threads: Threads): Session {
  const main = traces.find(({ exchanges }) => exchanges.length > 0) ?? traces[0];
  if (!main) throw new RangeError('A session needs at least one extract.');

  const slots = [...threads.slots, emptySlot()];
  joinExecutions(traces.flatMap(({ executions }) => executions).sort(byStart), threads.calls(), slots);
  const supplies = traces.flatMap((trace) => trace.supplies).sort(byStart);
  placeSupplies(supplies, slots);

  return {
    id: main.sessionId,
    agent: main.agent,
    environment: main.environment,
    userId: traces.find(({ userId }) => userId)?.userId,
    traceIds: traces.map(({ traceId }) => traceId),
    start: traces.reduce((start, trace) => Math.min(start, trace.start), main.start),
    end: traces.reduce((end, trace) => Math.max(end, trace.end), main.end),
    spanCount: traces.reduce((count, { spanCount }) => count + spanCount, 0),
    steps: withDecisions(stepsOf(slots), supplies),
    gaps: gapsOf(
      traces.flatMap(({ gaps }) => gaps),
      slots,
    ),
  };
}

/** Merges one session's extracts, one a trace, in any order. */
export function foldSession(extracts: Extract[]): Session {
  const traces = extracts.map(toTrace).sort(compareTraces);
  const threads = new Threads();
  threads.read(traces.flatMap(({ exchanges }) => exchanges));
  return foldTraces(traces, threads);
}
