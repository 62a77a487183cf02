import { decodedViews } from './decode';
import { settle, textSpan } from './lookup';
import { type History, rank } from './rank';
import { type Candidate, type Scope, type Sink, type Span, scanSink } from './sink';
import { findSpans } from './spans';
import type { Field, Link, Source } from './types';

const MAX_ENCODINGS = 3;

/** The linked spans of a text that the model wrote, in text order and never overlapping. */
export function linkText(scope: Scope, history: History, text: string, isArgument: boolean, depth = 0): Span[] {
  const sink = scanSink(scope, text, isArgument);
  const taken = new Uint8Array(sink.last + 1);
  const decoded = depth < MAX_ENCODINGS ? decodedSpans(sink, history, taken, depth) : [];
  const plain = findSpans(sink, taken);
  rank(sink, plain, history);
  const spans = plain.filter(({ candidates, value }) => candidates.length > 0 || !value?.isVague);
  for (const span of spans) settle(text, span);
  if (decoded.length > 0) spans.push(...decoded);
  spans.sort((a, b) => a.start - b.start);
  // Neighbours may both have widened over the punctuation between them.
  let end = 0;
  return spans.filter((span) => {
    span.start = Math.max(span.start, end);
    end = Math.max(end, span.end);
    return span.start < span.end;
  });
}

function decodedSpans(sink: Sink, history: History, taken: Uint8Array, depth: number): Span[] {
  const spans: Span[] = [];
  for (const view of decodedViews(sink.text)) {
    const [first, last] = tokensOf(sink, view);
    // A run that was copied in its encoded form is an exact match.
    if (first === last || textSpan(sink, first, last).candidates.length > 0) continue;
    for (const span of linkText(sink, history, view.text, true, depth + 1)) {
      const range = view.locate(span.start, span.end);
      const isEncoded = sink.text.slice(range.start, range.end) !== view.text.slice(span.start, span.end);
      if (span.candidates.length === 0) continue;
      if (isEncoded) for (const candidate of span.candidates) candidate.match = 'decoded';
      taken.fill(1, ...tokensOf(sink, range));
      spans.push({ ...span, ...range });
    }
  }
  return spans;
}

/** The tokens that a range touches: the first, and the one after the last. */
function tokensOf({ tokens, last }: Sink, { start, end }: { start: number; end: number }): [number, number] {
  let [low, high] = [1, last];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (tokens.end(middle) <= start) low = middle + 1;
    else high = middle;
  }
  while (high < last && tokens.start(high) < end) high++;
  return [low, high];
}

export function toLink(field: Field, { start, end, candidates }: Pick<Span, 'start' | 'end' | 'candidates'>): Link {
  const sources = candidates.map(toSource);
  return { field, start, end, text: field.text.slice(start, end), match: sources[0]?.match ?? 'exact', sources };
}

function toSource({ passage: { field, kind, locate }, start, end, match }: Candidate): Source {
  if (!locate) return { field, start, end, kind, match };
  return { field, ...locate(start, end), kind, match: kind === 'context' ? match : 'decoded' };
}
