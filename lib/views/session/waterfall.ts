import { groupBy } from '@/lib/collections';
import type { Span } from '@/lib/otlp/types';
import type { Masked } from '@/lib/sensitive/mask';
import type { Mask } from './types';

export interface SpanRow {
  /** The span id, with `-2` and so on when one id came with several contents. */
  id: string;
  parentSpanId: string;
  name: Masked;
  depth: number;
  start: number;
  end: number;
  failed: boolean;
}

export interface TraceView {
  traceId: string;
  start: number;
  end: number;
  spans: SpanRow[];
}

export interface PlacedSpan {
  id: string;
  span: Span;
  depth: number;
}

const LONGEST_NAME = 200;

/** One trace's spans, depth first. A span whose parent is missing, or lies in a cycle, stands as a root. */
export function placeSpans(spans: Span[]): PlacedSpan[] {
  const sorted = spans.toSorted((a, b) => a.start - b.start || b.end - a.end || a.spanId.localeCompare(b.spanId));
  const children = groupBy(sorted, (span) => span.parentSpanId);
  const known = new Set(sorted.map((span) => span.spanId));
  const placed = new Map<Span, PlacedSpan>();
  const copies = new Map<string, number>();

  for (const root of [...sorted.filter((span) => !known.has(span.parentSpanId)), ...sorted]) {
    // A stack of its own, since a trace can nest deeper than calls can.
    const stack = [{ span: root, depth: 0 }];
    for (let next = stack.pop(); next; next = stack.pop()) {
      const { span, depth } = next;
      if (placed.has(span)) continue;
      const copy = (copies.get(span.spanId) ?? 0) + 1;
      copies.set(span.spanId, copy);
      placed.set(span, { id: copy > 1 ? `${span.spanId}-${copy}` : span.spanId, span, depth });
      if (copy > 1) continue;
      for (const child of children.get(span.spanId)?.toReversed() ?? []) stack.push({ span: child, depth: depth + 1 });
    }
  }
  return [...placed.values()];
}

export function viewSpanRow({ id, span, depth }: PlacedSpan, mask: Mask): SpanRow {
  const { parentSpanId, start, end } = span;
  return {
    id,
    parentSpanId,
    name: mask(span.name).slice(0, LONGEST_NAME) as Masked,
    depth,
    start,
    end,
    failed: span.statusCode === 2,
  };
}

/** The rows from `first` on, on the time axis of the whole trace. */
export function viewTrace(traceId: string, placed: PlacedSpan[], first: number, rows: number, mask: Mask): TraceView {
  return {
    traceId,
    start: placed.reduce((earliest, { span }) => Math.min(earliest, span.start), Infinity),
    end: placed.reduce((latest, { span }) => Math.max(latest, span.end), 0),
    spans: placed.slice(first, first + rows).map((row) => viewSpanRow(row, mask)),
  };
}
