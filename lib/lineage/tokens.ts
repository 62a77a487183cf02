import { foldChar, INVISIBLE, isDigit, isIdeograph, SEPARATOR } from './fold';
import { ABBREVIATIONS, COMMON_CHARACTERS, COMMON_WORDS, NAME_JOINERS, VALUE_OPENERS } from './words';

export const COMMON = 1;
export const HAS_DIGIT = 2;
export const HAS_LETTER = 4;
export const CAPITALISED = 8;
/** Has a capital after its first letter, as in `ACME` or `getOrder`. */
export const INNER_CAPITAL = 16;
export const IDEOGRAPH = 32;
export const MARKER = 64;
export const OPENS_VALUE = 128;
export const JOINS_NAMES = 256;
/** The next four describe the gap before a token. */
export const AFTER_SPACE = 512;
export const AFTER_PUNCTUATION = 1024;
/** Only a `-`, `.`, `_` or `@` parts it from the token before. */
export const GLUED = 2048;
export const OPENS_SENTENCE = 4096;
/** The next two are set when values are read. */
export const IN_VALUE = 8192;
export const CONTINUES_VALUE = 16384;

const SEED = 0x811c9dc5 | 0;
const MARKER_TEXT = /⟦(?:secret|context):[^⟦⟧\n]{1,200}⟧/y;
const [APOSTROPHE, CURLY_APOSTROPHE, AMPERSAND, MARKER_OPEN, LETTER_S] = [39, 0x2019, 38, 0x27e6, 115];

export function mix(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x01000193) ^ (hash >>> 15);
}

export function hashText(text: string): number {
  let hash = SEED;
  for (let at = 0; at < text.length; at++) hash = mix(hash, text.charCodeAt(at));
  return hash;
}

/** Words of several texts, end to end in flat arrays. A token with the hash 0 stands before and after each text. */
export class Tokens {
  count = 1;
  hashes = new Int32Array(0);
  starts = new Int32Array(0);
  ends = new Int32Array(0);
  bits = new Int32Array(0);
  /** The number that `add` was given with each token's text. */
  owners = new Int32Array(0);

  constructor(capacity: number) {
    this.grow(capacity);
  }

  hash(token: number): number {
    return this.hashes[token] as number;
  }

  start(token: number): number {
    return this.starts[token] as number;
  }

  end(token: number): number {
    return this.ends[token] as number;
  }

  /** Whether the token has any of these flags. */
  is(token: number, flags: number): boolean {
    return ((this.bits[token] as number) & flags) !== 0;
  }

  mark(token: number, flags: number): void {
    this.bits[token] = (this.bits[token] as number) | flags;
  }

  /** Makes room at once, which spares a long text several copies. */
  reserve(count: number): void {
    if (this.count + count > this.hashes.length) this.grow(this.count * 2 + count);
  }

  add(text: string, owner: number): void {
    let gap = OPENS_SENTENCE | AFTER_SPACE;
    let gapStart = 0;
    for (let at = 0; at < text.length;) {
      const code = text.charCodeAt(at);
      const folded = foldChar(code);
      let end = at + 1;
      if (folded > INVISIBLE) {
        if (!isIdeograph(folded)) end = this.addWord(text, at, gap, owner);
        else this.pushWord(mix(SEED, folded), at, end, gap | IDEOGRAPH, owner);
      } else if (code === MARKER_OPEN && startsMarker(text, at)) {
        end = MARKER_TEXT.lastIndex;
        this.push(hashText(text.slice(at, end)), at, end, (gap & ~GLUED) | MARKER, owner);
      } else if (code === AMPERSAND && text.charCodeAt(at + 1) === 32) {
        this.pushWord(hashText('and'), at, end, gap, owner);
      } else {
        if (folded === SEPARATOR) gap = widenGap(gap, text, at, at === gapStart);
        at++;
        continue;
      }
      at = gapStart = end;
      gap = 0;
    }
    this.push(0, text.length, text.length, OPENS_SENTENCE | AFTER_SPACE, owner);
  }

  private addWord(text: string, start: number, gap: number, owner: number): number {
    let hash = SEED;
    let singular = SEED;
    let flags = gap;
    let last = 0;
    let end = start;
    for (let at = start; at < text.length; at++) {
      const code = text.charCodeAt(at);
      const folded = foldChar(code);
      if (folded <= INVISIBLE) {
        const isApostrophe = (code === APOSTROPHE || code === CURLY_APOSTROPHE) && !isDigit(last);
        if (folded === INVISIBLE || (isApostrophe && text.charCodeAt(at + 1) >= 65)) continue;
        break;
      }
      if (isIdeograph(folded)) break;
      if (isDigit(folded)) flags |= HAS_DIGIT;
      else
        flags |=
          folded === code || !isCapital(code) ? HAS_LETTER : HAS_LETTER | (at === start ? CAPITALISED : INNER_CAPITAL);
      singular = hash;
      hash = mix(hash, folded);
      last = folded;
      end = at + 1;
    }
    if (flags & HAS_DIGIT) this.push(hash, start, end, flags, owner);
    else this.pushWord(last === LETTER_S && end - start > 3 ? singular : hash, start, end, flags, owner);
    return end;
  }

  private pushWord(hash: number, start: number, end: number, flags: number, owner: number): void {
    const known = LEXICON.get(hash);
    this.push(known?.hash ?? hash, start, end, flags | (known?.flags ?? 0), owner);
  }

  private push(hash: number, start: number, end: number, flags: number, owner: number): void {
    if (this.count + 1 >= this.hashes.length) this.grow(this.count * 3);
    const token = this.count++;
    this.hashes[token] = hash;
    this.starts[token] = start;
    this.ends[token] = end;
    this.bits[token] = flags;
    this.owners[token] = owner;
  }

  private grow(capacity: number): void {
    const buffer = new ArrayBuffer(capacity * 20);
    for (const [index, name] of (['hashes', 'starts', 'ends', 'bits', 'owners'] as const).entries()) {
      const wider = new Int32Array(buffer, index * capacity * 4, capacity);
      wider.set(this[name]);
      this[name] = wider;
    }
  }
}

function startsMarker(text: string, at: number): boolean {
  MARKER_TEXT.lastIndex = at;
  return MARKER_TEXT.test(text);
}

function isCapital(code: number): boolean {
  return code < 128 || String.fromCharCode(code).toLowerCase().charCodeAt(0) !== code;
}

function widenGap(gap: number, text: string, at: number, isFirst: boolean): number {
  const char = text[at] as string;
  const rest = gap & ~GLUED;
  if (char === ' ' || char === '\t' || char === '\r' || char === '\u00a0' || char === '\u3000')
    return rest | AFTER_SPACE;
  if (char === '\n' || '。！？；'.includes(char)) return rest | AFTER_SPACE | AFTER_PUNCTUATION | OPENS_SENTENCE;
  if ('.!?'.includes(char) && text.charCodeAt(at + 1) <= 32) return rest | AFTER_PUNCTUATION | OPENS_SENTENCE;
  return rest | AFTER_PUNCTUATION | (isFirst && at > 0 && '-._@‑－'.includes(char) ? GLUED : 0);
}

/** Plurals hash as their singular. */
function hashWord(word: string): number {
  return hashText(word.length > 3 && word.endsWith('s') ? word.slice(0, -1) : word);
}

const LEXICON = new Map<number, { hash: number; flags: number }>();
for (const [words, flags] of [
  [[...COMMON_WORDS, ...COMMON_CHARACTERS], COMMON],
  [VALUE_OPENERS, OPENS_VALUE],
  [NAME_JOINERS, JOINS_NAMES],
] as const) {
  for (const hash of words.map(hashWord)) LEXICON.set(hash, { hash, flags: flags | (LEXICON.get(hash)?.flags ?? 0) });
}
for (const [word, ...short] of ABBREVIATIONS) {
  for (const form of short) LEXICON.set(hashWord(form), { hash: hashWord(word), flags: 0 });
}
