import type { Masked } from '@/lib/sensitive/mask';

export interface TextRange {
  start: number;
  end: number;
}

/** The part of a text that is sent to the browser. Ranges always index the whole text. */
export interface Excerpt {
  text: Masked;
  offset: number;
  /** Length of the whole text. */
  total: number;
}

const splitsPair = (text: string, at: number): boolean => at > 0 && (text.codePointAt(at - 1) ?? 0) > 0xffff;

/** At most `size` characters: around `focus` when there is one, else from the start. Mask first, then cut. */
export function excerptOf(text: Masked, size: number, focus?: TextRange): Excerpt {
  const lead = focus ? Math.max(size / 12, (size - (focus.end - focus.start)) / 2) : 0;
  const wanted = Math.floor((focus?.start ?? 0) - lead);
  return excerptFrom(text, Math.max(0, Math.min(wanted, text.length - size)), size);
}

export function excerptFrom(text: Masked, from: number, size: number): Excerpt {
  const start = splitsPair(text, from) ? from + 1 : from;
  const end = splitsPair(text, from + size) ? from + size - 1 : from + size;
  return { text: text.slice(start, end) as Masked, offset: start, total: text.length };
}

/** The most of one text, and the most fields of one step, that a page holds however often more is asked for. */
export const MOST_CHARACTERS = 100_000;
export const MOST_ROWS = 500;
