/** A stretch of text that can be written in several ways: a number, a date, a time, a phone number or a code. */
export interface Reading {
  kind: 'number' | 'date' | 'time' | 'digits' | 'code';
  start: number;
  end: number;
  /** Its meaning, spelled one way. Equal keys match. */
  key: string;
  /** Further keys that it answers to as a source, such as a date without its year. */
  offers?: string[];
  /** Further keys that it looks for as a sink. */
  seeks?: string[];
  /** What a number measures, where the text says so. */
  unit?: Unit;
  /** Turns up by chance, like `2` or `today`, so the lack of a source means nothing. */
  isVague?: boolean;
}

export type Unit = 'money' | 'percent' | 'duration' | 'length' | 'weight' | 'size' | 'temperature' | 'rating' | 'count';

/** A reading, with its first token and the one after its last. */
export interface Value extends Reading {
  first: number;
  last: number;
}

/** Runs a sticky pattern at one place. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

export function sticky(source: string): RegExp {
  return new RegExp(source, 'iy');
}
