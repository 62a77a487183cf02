import { initialsSpan, textSpan, valueSpan } from './lookup';
import { findRuns, findWholeFields, type Run } from './runs';
import { findRewordings, type Rewording } from './similar';
import type { Sink, Span } from './sink';
import { countWords, isPieceOfName, isTellingField, namesOf, specificParts } from './specific';
import { COMMON, IDEOGRAPH, IN_VALUE, INNER_CAPITAL, MARKER, OPENS_SENTENCE } from './tokens';

/** A copy of this many words is a passage, and one link however many values it holds. */
const PASSAGE_WORDS = 12;
const PHRASE_WORDS = 6;
const TELLING_WORDS = 3;

/**
 * Divides a sink into the spans worth a link, in text order. Surer matches claim their tokens first: passages, then
 * fields, names and values, then rewordings and plain phrases. What is specific and still left has no source.
 */
export function findSpans(sink: Sink, taken: Uint8Array): Span[] {
  const { tokens } = sink;
  const spans: Span[] = [];
  const isFree = (first: number, last: number): boolean => {
    for (let token = first; token < last; token++) if (taken[token]) return false;
    return true;
  };
  const claim = (span: Span): void => {
    taken.fill(1, span.first, span.last);
    spans.push(span);
  };
  const claimRun = ({ first, last, place }: Run): void => {
    const span = isFree(first, last) ? textSpan(sink, first, last, place) : undefined;
    if (span?.candidates.length) claim(span);
  };

  const runs = findRuns(sink);
  const fields = findWholeFields(sink).filter((field) => isTellingField(sink, field));
  const opensField = new Uint8Array(sink.last + 1);
  for (const { first, last } of fields) opensField[first] = last - first;
  for (const run of runs.toSorted(longestFirst)) {
    const rest = freePart(run, taken);
    if (isPassage(sink, rest, opensField)) claimRun(rest);
  }

  const parts = runs.flatMap((run) => specificParts(sink, run)).filter((part) => !holdsField(part, opensField, 0.5));
  const isMatched = new Uint8Array(sink.last + 1);
  for (const { first, last } of [...fields, ...parts]) isMatched.fill(1, first, last);
  // Chinese has no capitals to tell a name from a phrase, so a rewording round such a part goes first.
  const isPhrase = ({ first, last }: Run): boolean =>
    tokens.bits.subarray(first, last).every((bits) => (bits & (IDEOGRAPH | IN_VALUE)) === IDEOGRAPH);
  for (const run of [...fields, ...parts.filter((part) => !isPhrase(part))].sort(longestFirst)) {
    if (!isPieceOfName(tokens, run.first, run.last, (token) => isMatched[token] === 1)) claimRun(run);
  }

  const values = sink.values.filter(({ first, last }) => isFree(first, last)).map((value) => valueSpan(sink, value));
  for (const span of values) if (span.candidates.length > 0) claim(span);
  for (const span of values) if (span.candidates.length === 0 && !span.value?.isVague) claimUnknown(sink, span, claim);

  for (const rewording of findRewordings(sink, (token) => taken[token] === 1))
    piecesOf(sink, rewording, taken).forEach(claim);
  parts.filter(isPhrase).forEach(claimRun);
  for (const run of runs) {
    const phrase = withoutCommonEnds(sink, freePart(run, taken));
    if (countWords(tokens, phrase.first, phrase.last).telling >= TELLING_WORDS) claimRun(phrase);
  }

  for (const { first, last } of namesOf(sink)) {
    const isInitialism = last - first === 1 && tokens.is(first, INNER_CAPITAL);
    if ((last - first === 1 && !isInitialism) || !isFree(first, last)) continue;
    const span = initialsSpan(sink, first, last);
    const isHeading = tokens.is(first, OPENS_SENTENCE) && !sink.isArgument;
    if (span.candidates.length > 0 || !(isInitialism || isHeading)) claim(span);
  }
  for (let token = 1; token < sink.last; token++) {
    if (tokens.is(token, MARKER) && !taken[token]) claim(textSpan(sink, token, token + 1));
  }
  return spans.sort((a, b) => a.start - b.start);
}

/** A code with no source may still hold one that has, as `report_ORD-1234.pdf` or `ORD-1234.example.com` does. */
function claimUnknown(sink: Sink, span: Span, claim: (span: Span) => void): void {
  const isSearched = span.value?.kind === 'code' && span.last - span.first <= 12;
  let isKnown = false;
  for (let first = span.first; isSearched && first < span.last; first++) {
    for (let last = first === span.first ? span.last - 1 : span.last; last > first; last--) {
      const [start, end] = [sink.tokens.start(first), sink.tokens.end(last - 1)];
      const text = sink.text.slice(start, end);
      if (text.length < 6 || !/\d|[A-Z]{2}/.test(text)) break;
      const key = text.toLowerCase().replace(/[-._@]/g, '');
      const inner = valueSpan(sink, { kind: 'code', key, first, last, start, end });
      inner.candidates = inner.candidates.filter(({ isLoose }) => !isLoose);
      if (inner.candidates.length === 0) continue;
      claim(inner);
      [isKnown, first] = [true, last - 1];
    }
  }
  if (!isKnown) claim(span);
}

function longestFirst(a: Run, b: Run): number {
  return b.last - b.first - (a.last - a.first);
}

function isPassage(sink: Sink, run: Run, opensField: Uint8Array): boolean {
  const { words, telling } = countWords(sink.tokens, run.first, run.last);
  if (telling === 0) return false;
  const isAllOfArgument = sink.isArgument && run.first === 1 && run.last === sink.last;
  if (isAllOfArgument) return words > 1 || sink.values.length === 0;
  if (words > 1 && isQuoted(sink, run) && !holdsField(run, opensField, 0.5)) return true;
  return (
    words >= PASSAGE_WORDS || (words >= PHRASE_WORDS && telling >= TELLING_WORDS && !holdsField(run, opensField, 0))
  );
}

function isQuoted({ text, tokens }: Sink, { first, last }: Run): boolean {
  const [start, end] = [tokens.start(first), tokens.end(last - 1)];
  return /["“「《]/.test(text[start - 1] ?? '') && /^[.!?。]?["”」》]/.test(text.slice(end, end + 2));
}

/** Whether a whole field is more than this share of a run, and so a better link than the run. */
function holdsField({ first, last }: Run, opensField: Uint8Array, share: number): boolean {
  let covered = 0;
  for (let token = first; token < last; token += opensField[token] || 1) covered += opensField[token] as number;
  return covered > (last - first) * share;
}

/** The first stretch of a run that nothing has claimed. */
function freePart(run: Run, taken: Uint8Array): Run {
  let first = run.first;
  while (first < run.last && taken[first]) first++;
  let last = first;
  while (last < run.last && !taken[last]) last++;
  return { first, last, place: run.place + first - run.first };
}

function withoutCommonEnds({ tokens }: Sink, run: Run): Run {
  let { first, last } = run;
  while (first < last && tokens.is(first, COMMON)) first++;
  while (first < last && tokens.is(last - 1, COMMON)) last--;
  return { first, last, place: run.place + first - run.first };
}

/** The values in a reworded sentence keep their own links, and the stretches between them share the rewording's. */
function piecesOf({ tokens }: Sink, { shared, candidate }: Rewording, taken: Uint8Array): Span[] {
  const groups: number[][] = [];
  let previous = 0;
  const free = shared.filter((token) => !taken[token]);
  for (const token of free.length < TELLING_WORDS ? [] : free) {
    if (previous === 0 || taken.subarray(previous, token).includes(1)) groups.push([]);
    groups.at(-1)?.push(token);
    previous = token;
  }
  return groups
    .filter((group) => group.length > 1)
    .map((group) => {
      const [first, last] = [group[0] as number, (group.at(-1) as number) + 1];
      return { first, last, start: tokens.start(first), end: tokens.end(last - 1), candidates: [{ ...candidate }] };
    });
}
