import {
  CAPITALISED,
  COMMON,
  HAS_DIGIT,
  HAS_LETTER,
  hashText,
  IDEOGRAPH,
  JOINS_NAMES,
  mix,
  type Tokens,
} from './tokens';

/** Sources are indexed by every fourth run of four tokens, which finds a long copy whose single words are all frequent. */
export const GRAM = 4;
/** Fields of up to this many tokens are also indexed whole. */
export const MAX_WHOLE = 32;

export const WHOLE_SEED = 1;
const GRAM_SEED = 2;

/** Keys that lead to tokens are even and those that lead to values odd, so that a collision never mixes the two. */
export function tokenKey(hash: number): number {
  return hash & ~1;
}

/** What a token is looked up by, or 0 for one that is too frequent to tell anything. */
export function wordKey(tokens: Tokens, token: number): number {
  if (tokens.is(token, IDEOGRAPH))
    return tokens.is(token + 1, IDEOGRAPH) ? tokenKey(mix(tokens.hash(token), tokens.hash(token + 1))) : 0;
  if (tokens.is(token, COMMON)) return 0;
  return tokens.is(token, HAS_DIGIT) && !tokens.is(token, HAS_LETTER) && tokens.end(token) - tokens.start(token) < 3
    ? 0
    : tokenKey(tokens.hash(token));
}

export function gramKey(tokens: Tokens, first: number): number {
  return sequenceKey(tokens, first, first + GRAM, GRAM_SEED);
}

export function sequenceKey(tokens: Tokens, first: number, last: number, seed = WHOLE_SEED): number {
  let key = seed;
  for (let token = first; token < last; token++) key = mix(key, tokens.hash(token));
  return tokenKey(key);
}

export function valueKey(key: string): number {
  return hashText(key) | 1;
}

/** `nyc` for New York City, when the tokens are a name of two to five words. */
export function initialsOf(text: string, tokens: Tokens, first: number, last: number): string | undefined {
  if (last - first < 2 || last - first > 5) return undefined;
  let initials = '';
  for (let token = first; token < last; token++) {
    if (tokens.is(token, CAPITALISED) && !tokens.is(token, HAS_DIGIT)) initials += text[tokens.start(token)];
    else if (!tokens.is(token, JOINS_NAMES)) return undefined;
  }
  return initials.length > 1 ? initials.toLowerCase() : undefined;
}

export function initialsKey(initials: string): number {
  return tokenKey(mix(hashText(initials), 4));
}
