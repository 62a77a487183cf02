import type { Origin } from './activity';
import { type Entry, isWrittenByModel, type Slot } from './timeline';
import type { Gap } from './types';

const gapAt = (kind: Gap['kind'], { traceId, spanId }: Origin): Gap => ({ kind, traceId, spanId });

/** Model calls whose output neither they nor the next exchange of their thread show. */
function unseenOutputs(slots: Slot[]): Gap[] {
  const gaps: Gap[] = [];
  const unseen = new Map<string | undefined, Origin>();
  for (const { exchange, read, written } of slots) {
    if (!exchange) continue;
    const before = unseen.get(exchange.subAgent);
    const isShown = (exchange.isModelCall ? read : written).some(({ part }) => isWrittenByModel(part));
    if (before && !isShown) gaps.push(gapAt('content-missing', before));
    if (exchange.isModelCall && !exchange.output && !exchange.failed) unseen.set(exchange.subAgent, exchange);
    else unseen.delete(exchange.subAgent);
  }
  return gaps.concat([...unseen.values()].map((origin) => gapAt('content-missing', origin)));
}

function gapOfEntry({ part, origin }: Entry): Gap[] {
  if (part.cut) return [gapAt('value-cut', origin)];
  return part.text === undefined ? [gapAt('content-missing', origin)] : [];
}

/** Adds to the spans' own gaps what stays unknown after every copy has been merged. One gap a span says enough. */
export function gapsOf(ofSpans: Gap[], slots: Slot[]): Gap[] {
  const ofEntries = slots.flatMap(({ earlier, read, written }) => earlier.concat(read, written).flatMap(gapOfEntry));
  const gaps = new Map<string, Gap>();
  for (const gap of ofSpans.concat(unseenOutputs(slots), ofEntries)) {
    const key = `${gap.traceId} ${gap.spanId} ${gap.kind === 'conflicting-span'}`;
    gaps.getOrInsert(key, gap);
  }
  return [...gaps.values()];
}
