import type { Run } from './runs';
import type { Sink } from './sink';
import {
  AFTER_PUNCTUATION,
  AFTER_SPACE,
  CAPITALISED,
  COMMON,
  CONTINUES_VALUE,
  GLUED,
  HAS_DIGIT,
  IDEOGRAPH,
  IN_VALUE,
  INNER_CAPITAL,
  JOINS_NAMES,
  MARKER,
  OPENS_SENTENCE,
  type Tokens,
} from './tokens';

/** How many words a stretch has, and how many of them tell anything. Two ideographs, or one value, make a word. */
export function countWords(tokens: Tokens, first: number, last: number): { words: number; telling: number } {
  let [words, telling] = [0, 0];
  for (let token = first; token < last; token++) {
    const weight = tokens.is(token, CONTINUES_VALUE) ? 0 : tokens.is(token, IDEOGRAPH) ? 0.5 : 1;
    words += weight;
    if (!tokens.is(token, COMMON)) telling += weight;
  }
  return { words, telling };
}

/** A word whose capital is not just that of a sentence. */
export function isNameWord(tokens: Tokens, token: number): boolean {
  if (tokens.is(token, COMMON | IN_VALUE) || !tokens.is(token, CAPITALISED | INNER_CAPITAL)) return false;
  return tokens.is(token, INNER_CAPITAL) || !tokens.is(token, OPENS_SENTENCE) || continuesName(tokens, token + 1);
}

/** A capitalised word that only a space parts from the one before. */
export function continuesName(tokens: Tokens, token: number): boolean {
  return tokens.is(token, CAPITALISED) && !tokens.is(token, AFTER_PUNCTUATION | COMMON | IN_VALUE);
}

/** A whole field is worth a link unless it is a common word. A capital in mid-sentence makes a title of one. */
export function isTellingField({ tokens, isArgument, last: end }: Sink, { first, last }: Run): boolean {
  const { words, telling } = countWords(tokens, first, last);
  if (last - first === 1 && tokens.end(first) - tokens.start(first) === 1) return isArgument && end === 2;
  if (telling > 0 || words >= 3) return true;
  return tokens.is(last - 1, CAPITALISED) && !tokens.is(last - 1, OPENS_SENTENCE);
}

/** The parts of a run that stand out from the sentence round them: names, codes, paths and Chinese terms. */
export function specificParts(sink: Sink, run: Run): Run[] {
  const { tokens } = sink;
  const offset = run.place - run.first;
  const parts: Run[] = [];
  for (let first = run.first; first < run.last;) {
    let last = first;
    for (;;) {
      const end = endOfChunk(tokens, last, run.last);
      const bridge = last > first && tokens.is(last, JOINS_NAMES) && end < run.last && isNameWord(tokens, end);
      if (!bridge && !standsOut(sink, last, end, offset)) break;
      last = end;
      if (last === run.last || isCode(tokens, last - 1) || isCode(tokens, last) || tokens.is(last, AFTER_PUNCTUATION))
        break;
    }
    const part = { first, last, place: first + offset };
    if (last > first && isWorthALink(sink, part)) parts.push(part);
    first = Math.max(last, endOfChunk(tokens, first, run.last));
  }
  return parts;
}

/** A chunk is a value, an ideograph, or what stands between two spaces. */
function endOfChunk(tokens: Tokens, first: number, limit: number): number {
  let last = first + 1;
  const isLatin = !tokens.is(first, IDEOGRAPH | MARKER);
  while (
    last < limit &&
    (tokens.is(last, CONTINUES_VALUE) || (isLatin && !tokens.is(last, AFTER_SPACE | IDEOGRAPH | MARKER)))
  )
    last++;
  return last;
}

function isCode(tokens: Tokens, token: number): boolean {
  return (
    tokens.is(token, MARKER) || (tokens.is(token, IN_VALUE) && (tokens.is(token, GLUED) || tokens.is(token + 1, GLUED)))
  );
}

function standsOut({ tokens, index }: Sink, first: number, last: number, offset: number): boolean {
  if (last - first > 1) return countWords(tokens, first, last).telling > 0;
  if (tokens.is(first, IDEOGRAPH)) return !tokens.is(first, COMMON);
  if (tokens.is(first, HAS_DIGIT | MARKER) || isNameWord(tokens, first)) return true;
  // A reply may drop the capitals of a name.
  return (
    continuesName(index.tokens, first + offset) ||
    (isNameWord(index.tokens, first + offset) && continuesName(index.tokens, first + offset + 1))
  );
}

function isWorthALink({ tokens, index }: Sink, { first, last, place }: Run): boolean {
  const { words, telling } = countWords(tokens, first, last);
  // A lone value is matched by its meaning.
  if (tokens.is(first, IN_VALUE) && words <= 1) return false;
  if (tokens.is(first, MARKER)) return true;
  const passage = index.passageOf(place);
  const share = (last - first) / (passage.last - passage.first);
  const isShortField = passage.field.path !== '' && passage.last - passage.first <= 24;
  if (tokens.is(first, IDEOGRAPH) || tokens.is(last - 1, IDEOGRAPH))
    return telling >= 2 && (!isShortField || share > 0.6 || telling >= 4);
  if (words > 1) return true;
  if (tokens.end(first) - tokens.start(first) < 3) return false;
  return tokens.is(first, INNER_CAPITAL) || (isNameWord(tokens, first) && (!isShortField || place === passage.first));
}

/** Whether a run is only a piece of a longer name, as Sacramento is of Sacramento Valley Station. */
export function isPieceOfName(
  tokens: Tokens,
  first: number,
  last: number,
  isMatched: (token: number) => boolean,
): boolean {
  if (!tokens.is(first, CAPITALISED | HAS_DIGIT) || !tokens.is(last - 1, CAPITALISED)) return false;
  const hasWordBefore =
    !tokens.is(first, AFTER_PUNCTUATION) && isNameWord(tokens, first - 1) && !tokens.is(first - 1, OPENS_SENTENCE);
  const hasNumberBefore =
    !tokens.is(first, AFTER_PUNCTUATION) &&
    tokens.is(first - 1, HAS_DIGIT) &&
    tokens.end(first - 1) - tokens.start(first - 1) > 2;
  return (
    ((hasWordBefore || hasNumberBefore) && !isMatched(first - 1)) || (continuesName(tokens, last) && !isMatched(last))
  );
}

/** The names of several words in a sink. */
export function namesOf({ tokens, last: end }: Sink): { first: number; last: number }[] {
  const names: { first: number; last: number }[] = [];
  for (let first = 1; first < end; first++) {
    if (!isNameWord(tokens, first)) continue;
    let last = first + 1;
    while (continuesName(tokens, last)) last++;
    names.push({ first, last });
    first = last - 1;
  }
  return names;
}
