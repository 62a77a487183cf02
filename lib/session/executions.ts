import { firstIndex, groupBy } from '@/lib/collections';
import type { Part } from '@/lib/dialects/types';
import type { Execution } from './activity';
import { complete, idsAgree, lacksArguments, signatureOf } from './calls';
import { textKey } from './text-key';
import type { Entry, Slot } from './timeline';

/** A tool may run on another machine, with another clock. */
const CLOCK_SKEW_MS = 2000;

interface Comparison {
  key(part: Part): string | undefined;
  /** Equal numbers of spans and calls under a sure key pair up whatever the clocks say. */
  isSure?: boolean;
}

/** From the surest to the loosest. A span may record other arguments or another name than the model wrote. */
const COMPARISONS: Comparison[] = [
  { key: ({ callId, tool, text }) => `${callId} ${tool} ${text}`, isSure: true },
  { key: ({ tool, text }) => `${tool} ${text}`, isSure: true },
  { key: ({ tool, text }) => `${tool} ${signatureOf(text)}`, isSure: true },
  { key: ({ callId }) => callId, isSure: true },
  { key: (part) => (lacksArguments(part) ? undefined : signatureOf(part.text)) },
  { key: ({ tool }) => tool },
];

const startOf = (slots: Slot[], index: number | undefined): number | undefined => slots[index ?? -1]?.exchange?.start;

function pairByTime(spans: Execution[], calls: Entry[], slots: Slot[], pairs: Map<Execution, Entry>): void {
  const madeAt = (call: Entry): number => startOf(slots, call.madeIn) ?? Number.NEGATIVE_INFINITY;
  let next = 0;
  for (const [at, span] of spans.entries()) {
    // A span runs a call of the latest model call before it. Earlier ones have no span.
    const latest = calls[firstIndex(calls, (call) => madeAt(call) > span.start) - 1];
    const group = latest ? firstIndex(calls, (call) => madeAt(call) >= madeAt(latest)) : 0;
    const isStillOpen = (call: Entry | undefined): boolean => (call?.result?.time ?? 0) >= span.end;
    if (!isStillOpen(calls[next])) next = Math.max(next, group);
    const call = calls[next];
    if (!call) return;
    const isInTime = madeAt(call) <= span.end && span.start <= (call.result?.time ?? span.start) + CLOCK_SKEW_MS;
    if (!isInTime || !idsAgree(span.call, call.part)) continue;
    // The model read the last attempt of a call that was retried. The others are executions of their own.
    const isRetried =
      span.result.failed && (spans[at + 1]?.start ?? Number.POSITIVE_INFINITY) < (call.result?.time ?? 0);
    if (isRetried && calls[next + 1]?.madeIn !== call.madeIn) continue;
    pairs.set(span, call);
    next++;
  }
}

/** Pairs tool spans, in order of start, with the calls that messages show. */
function pair(executions: Execution[], calls: Entry[], slots: Slot[]): Map<Execution, Entry> {
  const pairs = new Map<Execution, Entry>();
  let [spans, free] = [executions, calls];
  for (const { key, isSure } of COMPARISONS) {
    if (spans.length === 0 || free.length === 0) break;
    const callsByKey = groupBy(free, ({ part }) => textKey(key(part)));
    for (const [shared, group] of groupBy(spans, ({ call }) => textKey(key(call)))) {
      const candidates = callsByKey.get(shared) ?? [];
      const fits = (span: Execution, at: number): boolean => idsAgree(span.call, (candidates[at] as Entry).part);
      if (isSure && candidates.length === group.length && group.every(fits)) {
        for (const [at, span] of group.entries()) pairs.set(span, candidates[at] as Entry);
      } else pairByTime(group, candidates, slots, pairs);
    }
    const taken = new Set(pairs.values());
    spans = spans.filter((span) => !pairs.has(span));
    free = free.filter((call) => !taken.has(call));
  }
  return pairs;
}

/** A tool wrapped by the application and traced by its MCP client is reported in two traces at the same moment. */
function withoutEchoes(executions: Execution[]): Execution[] {
  const kept: Execution[] = [];
  const latest = new Map<string, number>();
  for (const span of executions) {
    const key = textKey(`${span.call.tool} ${span.call.text}`);
    const at = latest.get(key) ?? kept.length;
    const other = kept[at];
    const isEcho = other && other.traceId !== span.traceId && span.end <= other.end + 1 && span.start < other.end;
    if (isEcho && idsAgree(span.call, other.call)) {
      const result = { ...other.result };
      complete(result, span.result);
      kept[at] = { ...other, result, decisions: other.decisions ?? span.decisions };
      latest.delete(key);
    } else latest.set(key, kept.push(span) - 1);
  }
  return kept;
}

/** Adds what tool spans know to the calls that messages show, and places the executions that they do not show. */
export function joinExecutions(reported: Execution[], calls: Entry[], slots: Slot[]): void {
  const executions = withoutEchoes(reported);
  const pairs = pair(executions, calls, slots);
  const slotAfter = (time: number): number => firstIndex(slots, ({ exchange }) => !exchange || exchange.start > time);
  const place = (part: Part, origin: Execution, time: number, slot: number): Entry => {
    const entry = { part: { ...part }, origin, time, slot, order: 0 };
    slots[slot]?.earlier.push(entry);
    return entry;
  };

  for (const span of executions) {
    const paired = pairs.get(span);
    const call = paired ?? place(span.call, span, span.start, slotAfter(span.start));
    complete(call.part, span.call);
    if (span.decisions) call.guarded = span;
    // The message is what the model read, so its text stands unless it was cut.
    if (call.result) complete(call.result.part, span.result);
    else {
      // Starts are rounded to the millisecond, so the model call that read a result can seem to begin before its end.
      const slot = Math.max(slotAfter(span.end - 1), paired ? call.slot + 1 : call.slot);
      call.result = place(span.result, span, Math.max(span.end, span.start), slot);
      call.result.call = call;
    }
    const offeredIn = slots[Math.max(paired?.madeIn ?? call.slot - 1, 0)];
    for (const definition of span.definitions) offeredIn?.described.push(definition);
  }
  for (const { earlier } of slots) earlier.sort((a, b) => a.time - b.time);
}
