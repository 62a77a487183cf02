import { wordKey } from './keys';
import type { Candidate, Sink } from './sink';
import { COMMON, IDEOGRAPH, OPENS_SENTENCE } from './tokens';

/** A sentence that shares most of its telling words with one short stretch of a source. */
export interface Rewording {
  /** The sink's tokens that the source has too, in order. */
  shared: number[];
  candidate: Candidate;
}

const CAP = 8;
const MAX_SENTENCE = 128;
const MIN_SHARED = 4;
const MIN_SHARE = 0.6;
/** Pairs of ideographs break at every changed character, so fewer of them survive the same rewording. */
const MIN_SHARE_OF_PAIRS = 0.45;

export function findRewordings(sink: Sink, isTaken: (token: number) => boolean): Rewording[] {
  const rewordings: Rewording[] = [];
  for (let first = 1, last = 2, free = 0; first < sink.last; last++) {
    if (!isTaken(last - 1) && !sink.tokens.is(last - 1, COMMON)) free++;
    if (!sink.tokens.is(last, OPENS_SENTENCE) && last - first < MAX_SENTENCE) continue;
    const rewording = free >= 3 ? findRewording(sink, first, last) : undefined;
    if (rewording) rewordings.push(rewording);
    [first, free] = [last, 0];
  }
  return rewordings;
}

export function findRewording(sink: Sink, first: number, last: number): Rewording | undefined {
  const { tokens, index } = sink;
  if (last - first > MAX_SENTENCE) return undefined;
  const keys: number[] = [];
  // Each hit packs a source token with the number of the key that it has.
  const hits: number[] = [];
  let pairs = 0;
  for (let token = first; token < last; token++) {
    const key = wordKey(tokens, token);
    if (key === 0 || keys.includes(key)) continue;
    for (const place of index.chains.recent(key, sink.before, CAP)) hits.push(place * MAX_SENTENCE + keys.length);
    keys.push(key);
    if (tokens.is(token, IDEOGRAPH)) pairs++;
  }
  const needed =
    pairs * 2 > keys.length
      ? Math.max(MIN_SHARED * 2, keys.length * MIN_SHARE_OF_PAIRS)
      : Math.max(MIN_SHARED, keys.length * MIN_SHARE);
  if (keys.length < needed || hits.length < needed) return undefined;

  const sorted = Float64Array.from(hits).sort();
  const placeAt = (hit: number): number => Math.floor((sorted[hit] as number) / MAX_SENTENCE);
  const keyAt = (hit: number): number => (sorted[hit] as number) % MAX_SENTENCE;
  const counts = keys.map(() => 0);
  const width = (last - first) * 1.5 + 4;
  let best = { distinct: 0, from: 0, to: 0 };
  for (let from = 0, to = 0, distinct = 0; to < sorted.length; to++) {
    if ((counts[keyAt(to)] as number) === 0) distinct++;
    counts[keyAt(to)] = (counts[keyAt(to)] as number) + 1;
    const isOutside = (): boolean =>
      placeAt(to) - placeAt(from) > width || index.tokens.owners[placeAt(from)] !== index.tokens.owners[placeAt(to)];
    for (; isOutside() || (counts[keyAt(from)] as number) > 1; from++) {
      counts[keyAt(from)] = (counts[keyAt(from)] as number) - 1;
      if (counts[keyAt(from)] === 0) distinct--;
    }
    if (distinct > best.distinct) best = { distinct, from, to };
  }
  if (best.distinct < needed) return undefined;

  const found = new Set<number | undefined>();
  for (let hit = best.from; hit <= best.to; hit++) found.add(keys[keyAt(hit)]);
  const shared: number[] = [];
  for (let token = first; token < last; token++) {
    const endsPair = token > first && tokens.is(token - 1, IDEOGRAPH) && found.has(wordKey(tokens, token - 1));
    if (endsPair || found.has(wordKey(tokens, token))) shared.push(token);
  }
  const [from, to] = [placeAt(best.from), placeAt(best.to)];
  const [start, end] = [index.tokens.start(from), index.tokens.end(index.tokens.is(to, IDEOGRAPH) ? to + 1 : to)];
  return {
    shared,
    candidate: { passage: index.passageOf(from), start, end, match: 'similar', isWhole: false, score: 0 },
  };
}
