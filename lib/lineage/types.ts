import type { Step } from '@/lib/session/types';

export type SourceKind = 'user' | 'system' | 'context' | 'tool_description' | 'tool_result' | 'tool_error' | 'document';
export type MatchKind = 'exact' | 'reformatted' | 'decoded' | 'similar';

/** One leaf value of a step. Plain text is a single field with the path `''`. */
export interface Field {
  step: Step;
  /** The step's index in `Session.steps`. */
  order: number;
  /** A JSON Pointer. It runs on through JSON that is nested in a string. */
  path: string;
  /** The value with its escapes decoded. Every offset indexes this text. */
  text: string;
  type: 'string' | 'number' | 'boolean' | 'null';
  /** Set for an object key that holds data, such as an id. Its path is its value's, followed by `#`. */
  isKey?: true;
}

export interface Range {
  field: Field;
  start: number;
  end: number;
}

export interface Source extends Range {
  kind: SourceKind;
  match: MatchKind;
}

/** A range of a reply or an argument, and where it came from. */
export interface Link extends Range {
  text: string;
  /** How the first source matched; `exact` when there is none. */
  match: MatchKind;
  /** Likeliest origin first. Empty for a specific value that has no source. */
  sources: Source[];
}

/** One session's lineage. Everything is computed on first use and then kept. */
export interface Lineage {
  fieldsOf(step: Step): Field[];
  /** The links of a `reply` or `tool_call` step, in text order, never overlapping within a field. */
  linksOf(step: Step): Link[];
  /** The sources of any range of a sink, such as a selection. */
  trace(range: Range): Link;
  /** The way back from a source: the argument that fed its call, that argument's source, and so on. Nearest first. */
  chainOf(source: Source): Link[];
  /** Every link that has this field among its sources. */
  usesOf(field: Field): Link[];
}
