import { allSpans, oneOf, type Span } from './spans';

export interface Sentence extends Span {
  text: string;
}

/** Longer runs are cut at a space, which bounds the work that any later pattern does on one sentence. */
const MAX_LENGTH = 1000;
const BREAK =
  /[.!?](?=\s|$)|[.!?]['"”’)\]](?=\s|$)(?!\s+[a-z])|(?<=[a-z]{2})[.!?](?=[A-Z][a-z]{0,15}[ ,]|[A-Z]{2,10}:)|[。！？]|\n/g;
const NOT_AN_END = /(?:\b(?:e\.g|i\.e|vs|mrs?|ms|dr|no)|(?:^|\s)\d{1,2})\.$/i;
const LEFT_OPEN = new RegExp(
  `(?:,|\\b${oneOf('a an the to of for from with and or in on at by as is user named called must should please')})\\s*$`,
  'i',
);
const RUNS_ON = /^[ \t]*(?![\w-]{1,30}:\s)[a-z(`'"]/;

/** Text is often wrapped to a width, so a line break ends a sentence only when neither side reads as its middle. */
function endsSentence(text: string, at: number): boolean {
  if (text[at] !== '\n') return !NOT_AN_END.test(text.slice(Math.max(0, at - 5), at + 1));
  const next = text.slice(at + 1, at + 60);
  if (/^[ \t\r]*(?:\n|[-*•#]|\d{1,2}[.)]\s)/.test(next)) return true;
  return !RUNS_ON.test(next) && !LEFT_OPEN.test(text.slice(Math.max(0, at - 12), at));
}

/** `restart`, with the `g` flag, matches where a new sentence starts although no mark has ended the last. */
export function splitSentences(text: string, restart?: RegExp): Sentence[] {
  const sentences: Sentence[] = [];
  let from = 0;
  const cut = (to: number): void => {
    const piece = text.slice(from, to);
    const trimmed = piece.trim();
    const start = to - piece.trimStart().length;
    if (trimmed) sentences.push({ start, end: start + trimmed.length, text: trimmed });
    from = to;
  };
  const cutUpTo = (to: number): void => {
    while (to - from > MAX_LENGTH) {
      const lastSpace = text.slice(from, from + MAX_LENGTH).lastIndexOf(' ');
      cut(from + (lastSpace > MAX_LENGTH / 2 ? lastSpace : MAX_LENGTH));
    }
    cut(to);
  };
  const ends = restart ? allSpans(restart, text).map(({ start }) => start) : [];
  for (const { index, 0: mark } of text.matchAll(BREAK)) if (endsSentence(text, index)) ends.push(index + mark.length);
  for (const end of ends.sort((a, b) => a - b)) cutUpTo(end);
  cutUpTo(text.length);
  return sentences;
}
