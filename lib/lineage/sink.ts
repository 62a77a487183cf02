import type { EntryRange } from './chains';
import type { Passage, SourceIndex } from './source-index';
import { Tokens } from './tokens';
import type { MatchKind } from './types';
import { readValues } from './values/read';
import type { Value } from './values/value';

/** What a step could have read. */
export interface Scope {
  index: SourceIndex;
  /** Entries of the index from this one on came after the step. */
  before: number;
  time: number;
}

/** A text that the model wrote, ready to be matched. Its tokens run from 1 up to `last`. */
export interface Sink extends Scope {
  text: string;
  tokens: Tokens;
  last: number;
  values: Value[];
  /** The text is a whole argument, so even a plain word or a small number is there on purpose. */
  isArgument: boolean;
}

/** A place where a span of a sink may have come from. Offsets index the passage's text. */
export interface Candidate {
  passage: Passage;
  start: number;
  end: number;
  match: MatchKind;
  /** The passage holds nothing else. */
  isWhole: boolean;
  value?: Value;
  /** Matched by a looser key, as a rounded number is. */
  isLoose?: boolean;
  score: number;
}

/** A stretch of a sink that is one value or one passage. */
export interface Span {
  first: number;
  last: number;
  start: number;
  end: number;
  value?: Value;
  candidates: Candidate[];
  /** Looks again in one row, when there were too many candidates to take all. */
  searchRow?: (row: EntryRange) => Candidate[];
}

export function scanSink({ index, before, time }: Scope, text: string, isArgument: boolean): Sink {
  const tokens = new Tokens(8 + (text.length >> 2));
  tokens.add(text, 0);
  const last = tokens.count - 1;
  return { index, before, time, text, tokens, last, values: readValues(text, tokens, 1, last, time), isArgument };
}
