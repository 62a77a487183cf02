export interface Span {
  start: number;
  end: number;
}

/** One case-blind expression from several. They stay linear because no repeat that can restart is unbounded. */
export function anyOf(...patterns: (RegExp | string)[]): RegExp {
  return new RegExp(patterns.map((pattern) => (typeof pattern === 'string' ? pattern : pattern.source)).join('|'), 'i');
}

/** A group that matches any one of these space-separated words. `_` stands for a gap inside a phrase. */
export function oneOf(words: string): string {
  return `(?:${words.trim().split(/\s+/).join('|').replaceAll('_', String.raw`\s{1,8}`)})`;
}

/** The same, as a whole word. */
export const word = (words: string): string => `\\b${oneOf(words)}\\b`;

export function firstSpan(pattern: RegExp, text: string): Span | undefined {
  const match = pattern.exec(text);
  return match ? { start: match.index, end: match.index + match[0].length } : undefined;
}

/** `pattern` must have the `g` flag. */
export function allSpans(pattern: RegExp, text: string): Span[] {
  return Array.from(text.matchAll(pattern), ({ index, 0: words }) => ({ start: index, end: index + words.length }));
}

export function overlaps(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}
