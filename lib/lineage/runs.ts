import { GRAM, gramKey, MAX_WHOLE, tokenKey, WHOLE_SEED, wordKey } from './keys';
import type { Sink } from './sink';
import { CONTINUES_VALUE, mix } from './tokens';

/** Tokens of a sink, from `first` up to `last`, that a source has too, from its token `place` on. */
export interface Run {
  first: number;
  last: number;
  place: number;
}

const CAP = 8;

/** The longest copies in a sink, from left to right. They may overlap, and never cut a value of the sink. */
export function findRuns(sink: Sink): Run[] {
  const { tokens, index } = sink;
  const [mine, theirs] = [tokens.hashes, index.tokens.hashes];
  const runs: Run[] = [];
  let floor = 1;
  for (let token = 1; token < sink.last; token++) {
    const key = wordKey(tokens, token);
    const places = key === 0 ? [] : index.chains.recent(key, sink.before, CAP);
    if ((key === 0 || places.length > CAP) && token + GRAM <= sink.last) {
      places.push(...index.chains.recent(gramKey(tokens, token), sink.before, CAP));
    }
    let [first, last, from] = [token, token, 0];
    for (const place of places) {
      let [back, on] = [0, 0];
      while (token + on < sink.last && mine[token + on] === theirs[place + on]) on++;
      while (on > 0 && token - back > floor && mine[token - back - 1] === theirs[place - back - 1]) back++;
      if (back + on > last - first) [first, last, from] = [token - back, token + on, place - back];
    }
    const reach = last;
    while (first < last && tokens.is(first, CONTINUES_VALUE)) [first, from] = [first + 1, from + 1];
    while (first < last && tokens.is(last, CONTINUES_VALUE)) last--;
    if (first < last) runs.push({ first, last, place: from });
    token = Math.max(token, reach - 1);
    // A later run may reach back into this one, but only so far, or repetitive text would cost its square.
    floor = Math.max(floor, token - MAX_WHOLE);
  }
  return runs;
}

/** For each token of a sink, the longest whole field that starts there. */
export function findWholeFields(sink: Sink): Run[] {
  const { tokens, index } = sink;
  const runs: Run[] = [];
  for (let first = 1; first < sink.last; first++) {
    if (tokens.is(first, CONTINUES_VALUE)) continue;
    const limit = Math.min(sink.last, first + index.longestOpenedBy(tokens.hash(first)));
    let key = WHOLE_SEED;
    let longest: Run | undefined;
    for (let last = first + 1; last <= limit; last++) {
      key = mix(key, tokens.hash(last - 1));
      if (tokens.is(last, CONTINUES_VALUE) || index.chains.size(tokenKey(key)) === 0) continue;
      const [place] = index.chains.recent(tokenKey(key), sink.before, 1);
      if (place !== undefined) longest = { first, last, place };
    }
    if (longest) runs.push(longest);
  }
  return runs;
}
