import type { EntryRange } from './chains';
import { foldChar, INVISIBLE, isSameText, squash } from './fold';
import { GRAM, gramKey, initialsKey, initialsOf, MAX_WHOLE, sequenceKey, tokenKey, valueKey, wordKey } from './keys';
import type { Candidate, Sink, Span } from './sink';
import type { Passage } from './source-index';
import { CAPITALISED, CONTINUES_VALUE, HAS_DIGIT, hashText, IDEOGRAPH, INNER_CAPITAL } from './tokens';
import type { Value } from './values/value';

/** How many of the newest places of one key are weighed. */
const CAP = 32;
/** Fields whose number names something and measures nothing. */
const LABEL_NAME = /(?:[/_](?:id_?|ID|index|zip|year|page)|[a-z]Id)$/;

/** The span of these tokens, with every place that has the same ones. `known` is a source token that is one. */
export function textSpan(sink: Sink, first: number, last: number, known?: number): Span {
  const { tokens, index } = sink;
  const span: Span = { first, last, start: tokens.start(first), end: tokens.end(last - 1), candidates: [] };
  const places = known === undefined ? [] : [known];
  if (last - first <= MAX_WHOLE) {
    const key = sequenceKey(tokens, first, last);
    const wholes = index.chains.recent(key, sink.before, CAP);
    places.push(...wholes);
    if (wholes.length > CAP) span.searchRow = (row) => textCandidates(sink, span, index.chains.within(key, row));
  }
  let rarest = { token: first, key: 0, size: Number.POSITIVE_INFINITY };
  for (let token = first; token < last; token++) {
    const key = wordKey(tokens, token);
    // The key of a span's last ideograph reaches past the span.
    const isInside = token + 1 < last || !tokens.is(token, IDEOGRAPH);
    const size = key !== 0 && isInside ? index.chains.size(key) : Number.POSITIVE_INFINITY;
    if (size < rarest.size) rarest = { token, key, size };
  }
  const addPlaces = (key: number, token: number): void => {
    for (const place of index.chains.recent(key, sink.before, CAP)) places.push(place - (token - first));
  };
  if (rarest.key !== 0) addPlaces(rarest.key, rarest.token);
  if (rarest.size > CAP) {
    for (let token = first; token < first + GRAM && token + GRAM <= last; token++)
      addPlaces(gramKey(tokens, token), token);
  }
  span.candidates = textCandidates(sink, span, places);
  return span;
}

function textCandidates(sink: Sink, span: Span, places: number[]): Candidate[] {
  const { tokens: source } = sink.index;
  const length = span.last - span.first;
  const candidates: Candidate[] = [];
  for (const place of places) {
    let same = 0;
    while (same < length && source.hash(place + same) === sink.tokens.hash(span.first + same)) same++;
    if (same < length) continue;
    const passage = sink.index.passageOf(place);
    if (candidates.some((known) => known.passage === passage)) continue;
    const [start, end] = [source.start(place), source.end(place + length - 1)];
    // Among a large result's many ids, two can share a hash.
    const isId = length === 1 && source.is(place, HAS_DIGIT);
    if (isId && squash(passage.text.slice(start, end)) !== squash(sink.text.slice(span.start, span.end))) continue;
    const isWhole = passage.last - passage.first === length;
    const isLoose = source.is(place, CONTINUES_VALUE) || source.is(place + length, CONTINUES_VALUE);
    candidates.push({ passage, start, end, match: 'exact', isWhole, value: undefined, isLoose, score: 0 });
  }
  return candidates;
}

/** The span of a value, with every place that means the same. */
export function valueSpan(sink: Sink, value: Value): Span {
  const { chains } = sink.index;
  const { first, last, start, end } = value;
  const span: Span = { first, last, start, end, value, candidates: [] };
  for (const key of value.seeks ? [value.key, ...value.seeks] : [value.key]) {
    const items = chains.recent(valueKey(key), sink.before, CAP);
    addValueCandidates(sink, value, key, items, span.candidates);
    if (items.length <= CAP) continue;
    span.searchRow ??= (row: EntryRange) => addValueCandidates(sink, value, key, chains.within(valueKey(key), row), []);
  }
  // A code or a long number may be part of a longer one, and a worded date may be a plain word elsewhere.
  const isLongNumber = value.kind === 'number' && !value.unit && last - first === 1 && end - start >= 4;
  if (value.kind === 'code' || value.kind === 'digits' || isLongNumber) {
    const parts = textSpan(sink, first, last).candidates;
    span.candidates.push(...parts.filter(({ passage }) => !span.candidates.some((known) => known.passage === passage)));
  }
  return span;
}

function addValueCandidates(
  sink: Sink,
  sought: Value,
  key: string,
  items: number[],
  candidates: Candidate[],
): Candidate[] {
  for (const item of items) {
    const value = sink.index.value(item);
    if (value.key !== key && !value.offers?.includes(key)) continue;
    const passage = sink.index.passageOf(value.first);
    if (!measuresAgree(sink, sought, value, passage) || candidates.some((known) => known.value === value)) continue;
    const isWhole = value.first === passage.first && value.last === passage.last;
    const isLoose = value.key !== sought.key && (sought.kind !== 'date' || key.includes('day'));
    candidates.push({ passage, start: value.start, end: value.end, match: 'exact', isWhole, value, isLoose, score: 0 });
  }
  return candidates;
}

/** $20 is not 20 minutes, 20 Main Street or the id 20. */
function measuresAgree(sink: Sink, sought: Value, found: Value, passage: Passage): boolean {
  if (sought.kind !== 'number' || found.kind !== 'number') return true;
  if (sought.unit && found.unit) return sought.unit === found.unit;
  const isQuantity = sought.unit !== undefined || sink.text.slice(sought.start, sought.end).includes('.');
  if (isQuantity && LABEL_NAME.test(passage.field.path.slice(-8))) return false;
  const opensName = !found.unit && found.first === passage.first && sink.index.tokens.is(found.last, CAPITALISED);
  return !opensName || found.key.length > 5 || sink.index.tokens.hash(found.last) === sink.tokens.hash(sought.last);
}

/** The span of an initialism such as `NYC`, with the names that it stands for; or of a name, with its initialisms. */
export function initialsSpan(sink: Sink, first: number, last: number): Span {
  const { tokens, index } = sink;
  const span: Span = { first, last, start: tokens.start(first), end: tokens.end(last - 1), candidates: [] };
  const isShort = last - first === 1;
  const initials = isShort
    ? sink.text.slice(span.start, span.end).toLowerCase()
    : initialsOf(sink.text, tokens, first, last);
  if (!initials) return span;
  for (const place of index.chains.recent(
    isShort ? initialsKey(initials) : tokenKey(hashText(initials)),
    sink.before,
    CAP,
  )) {
    const passage = index.passageOf(place);
    if (!isShort && !index.tokens.is(place, INNER_CAPITAL)) continue;
    const [start, end] = [index.tokens.start(place), index.tokens.end(isShort ? passage.last - 1 : place)];
    span.candidates.push({
      passage,
      start,
      end,
      match: 'reformatted',
      isWhole: isShort,
      value: undefined,
      isLoose: true,
      score: 0,
    });
  }
  return span;
}

/**
 * Tokens leave out punctuation, so this widens a span and its candidates over what they share of it, as in `/srv/app`
 * or `Café (Soho)`. Then it says how each candidate matched.
 */
export function settle(text: string, span: Span): void {
  const [best] = span.candidates;
  if (!best || best.match === 'similar') return;
  const { start, end } = span;
  const widen = (candidate: Candidate): [number, number] => {
    const source = candidate.passage.text;
    let [before, after] = [0, 0];
    const isShared = (at: number, sourceAt: number, signs: string): boolean => {
      const char = text[at];
      if (char === undefined || char !== source[sourceAt] || char <= ' ' || foldChar(char.charCodeAt(0)) > INVISIBLE)
        return false;
      return signs.includes(char) || (candidate.isWhole && char !== '.');
    };
    while (before < 4 && isShared(start - before - 1, candidate.start - before - 1, '/\\~$#@+_')) before++;
    const closers = /[(（]/.test(text.slice(start, end)) ? ')）/=%' : '/=%';
    while (after < 4 && isShared(end + after, candidate.end + after, closers)) after++;
    return [before, after];
  };
  for (const candidate of span.candidates) {
    const [before, after] = widen(candidate);
    candidate.start -= before;
    candidate.end += after;
    if (candidate === best) [span.start, span.end] = [start - before, end + after];
    // Spacing in a number is a format.
    const isSame = (span.value?.kind === 'digits' ? Object.is : isSameText)(
      text.slice(start - before, end + after),
      candidate.passage.text.slice(candidate.start, candidate.end),
    );
    if (candidate.match === 'exact' && !isSame) candidate.match = 'reformatted';
  }
}
