import { nameSupport } from './cues';
import { rowOf, rowsOf, rowVotes, searchCitedRows, votesFor } from './rows';
import type { Candidate, Sink, Span } from './sink';
import { COMMON } from './tokens';
import type { Field, SourceKind } from './types';

/** What ranking knows of the session beyond the sink. */
export interface History {
  /** The order of the latest user message. Results after it are what the reply is about. */
  turnStart: number;
  /** The rows that the previous reply cited. */
  citedRows: Set<string>;
  /** Whether a result's field only repeats an argument that had a source of its own. */
  isEcho(field: Field): boolean;
}

const MAX_SOURCES = 8;

/** What the user said and a tool echoed is the user's. Examples in a tool's description are the last resort. */
const ORIGIN: Record<SourceKind, number> = {
  context: 12,
  user: 10,
  system: 0,
  tool_result: 0,
  tool_error: 0,
  document: 0,
  tool_description: -2,
};

/** Orders each span's candidates, likeliest origin first, and drops those that are likely to be chance. */
export function rank(sink: Sink, spans: Span[], history: History): void {
  searchCitedRows(sink.index, spans);
  let rows: Set<string>[] | undefined;
  for (const [at, span] of spans.entries()) {
    const isVague = span.value?.isVague === true && !(sink.isArgument && span.first === 1 && span.last === sink.last);
    if (span.candidates.length < (isVague ? 1 : 2)) continue;
    rows ??= rowsOf(spans);
    const votes = rowVotes(spans, rows, at);
    const supportByName = new Map<string, number>();
    span.candidates = span.candidates.filter((candidate) => {
      const { field, kind } = candidate.passage;
      const name = field.path.slice(field.path.lastIndexOf('/', field.path.length - 4) + 1);
      const named = supportByName.get(name) ?? nameSupport(field.path, sink.text, span.start, span.end);
      supportByName.set(name, named);
      const row = rowOf(candidate.passage);
      const voted = votesFor(row, votes);
      const isCurrent = field.order >= history.turnStart;
      const isCited = history.citedRows.has(row);
      const neighbours = candidate.isWhole ? 0 : sharedNeighbours(sink, span, candidate);
      const isPlain = span.value?.kind === 'number' && span.value.key.length < 5;
      // To turn the user's "today" into a date, a reply needs a tool or a prompt that says which day it is.
      const isResolved = candidate.value?.kind === 'date' && candidate.value.isVague && !isVague && !sink.isArgument;
      const isVerbatim = candidate.end - candidate.start === span.end - span.start;
      const isOrigin = !candidate.isLoose && !isResolved && (!isPlain || neighbours > 0 || sink.isArgument);
      candidate.score =
        (isOrigin ? ORIGIN[kind] : 0) +
        (candidate.isWhole ? 3 : neighbours) +
        2 * Math.min(voted, 2) +
        2.5 * named +
        (isCurrent ? 1 : 0) +
        (isVerbatim && !span.value ? 2 : 0) +
        (isCited ? 0.8 : 0) -
        (candidate.isLoose ? 3 : 0) -
        (field.isKey ? 1 : 0) -
        (history.isEcho(field) ? 6 : 0);
      return !isVague || isBelievable(span, candidate, { named, voted, neighbours, isCurrent, isCited });
    });
    span.candidates.sort(
      (a, b) => b.score - a.score || b.passage.field.order - a.passage.field.order || a.passage.id - b.passage.id,
    );
    span.candidates.splice(MAX_SOURCES);
  }
}

interface Support {
  named: number;
  voted: number;
  neighbours: number;
  isCurrent: boolean;
  isCited: boolean;
}

/** A small number or a word like "today" needs more than equality. */
function isBelievable(
  { value }: Span,
  candidate: Candidate,
  { named, voted, neighbours, isCurrent, isCited }: Support,
): boolean {
  if (value?.kind === 'code') return true;
  if (value?.kind === 'date')
    return candidate.value?.isVague ? isCurrent : candidate.passage.kind !== 'system' || neighbours > 0;
  if (!candidate.isWhole) return neighbours > 0;
  if (named > 0.3) return true;
  return Number(value?.key) > 10 ? isCurrent || isCited || voted > 0.3 : Boolean(value?.unit) && isCurrent;
}

/** How many of the two telling words beside a value also stand beside it in the source. */
function sharedNeighbours({ tokens, index }: Sink, span: Span, { value }: Candidate): number {
  if (!value) return 0;
  const isShared = (mine: number, theirs: number): boolean =>
    tokens.hash(mine) !== 0 && !tokens.is(mine, COMMON) && tokens.hash(mine) === index.tokens.hash(theirs);
  const hasUnit = value.unit !== undefined && value.unit === span.value?.unit;
  return Number(isShared(span.first - 1, value.first - 1)) + Number(hasUnit || isShared(span.last, value.last));
}
