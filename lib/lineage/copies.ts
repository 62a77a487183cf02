import { decodedViews } from './decode';
import { foldChar, INVISIBLE, isDigit, isIdeograph, isSameText, squash } from './fold';
import type { MatchKind } from './types';

export interface Copy {
  start: number;
  end: number;
  /** The index of the value that was copied. */
  value: number;
  match: MatchKind;
}

/** Values of one length, once squashed, by their hash. */
interface Shape {
  length: number;
  power: number;
  byHash: Map<number, { squashed: string; value: number }[]>;
}

const BASE = 1_000_003;
/** A value with fewer letters and digits than this is a copy only as a word of its own. */
const SHORT = 8;
const MAX_ENCODINGS = 3;

/**
 * Prepares a search for every copy of these values: exact, with other case, width, spacing or separators, or encoded.
 * Copies come in text order, and those of different values may overlap. A value with no letter or digit has none.
 */
export function findCopies(values: string[]): (text: string) => Copy[] {
  const shapesByOpening = new Map<number, Shape[]>();
  const squashedValues = values.map(squash);
  const openingLength = squashedValues.reduce((least, { length }) => Math.min(least, length || least), 4);
  for (const [value, squashed] of squashedValues.entries()) {
    if (squashed === '') continue;
    const opening = hashOf(squashed.slice(0, openingLength));
    const shapes = shapesByOpening.get(opening) ?? [];
    shapesByOpening.set(opening, shapes);
    let shape = shapes.find(({ length }) => length === squashed.length);
    if (!shape) {
      shape = { length: squashed.length, power: powerOf(squashed.length), byHash: new Map() };
      shapes.push(shape);
    }
    const hash = hashOf(squashed);
    const alike = shape.byHash.get(hash) ?? [];
    shape.byHash.set(hash, alike);
    if (!alike.some((known) => values[known.value] === values[value])) alike.push({ squashed, value });
  }
  const openingPower = powerOf(openingLength);

  function plainCopies(text: string): Copy[] {
    const { places, hashes } = rollingHashes(text);
    const hashAt = (at: number, length: number, power: number): number =>
      ((hashes[at + length] as number) - Math.imul(hashes[at] as number, power)) | 0;
    const copies: Copy[] = [];
    const copiedTo = new Map<number, number>();
    for (let at = 0; at + openingLength <= places.length; at++) {
      const shapes = shapesByOpening.get(hashAt(at, openingLength, openingPower));
      if (!shapes) continue;
      for (const { length, power, byHash } of shapes) {
        if (at + length > places.length) continue;
        for (const { squashed, value } of byHash.get(hashAt(at, length, power)) ?? []) {
          const start = places[at] as number;
          const end = (places[at + length - 1] as number) + 1;
          if (at < (copiedTo.get(value) ?? 0) || squash(text.slice(start, end)) !== squashed) continue;
          if (length < SHORT && (isMidWord(text, start) || isMidWord(text, end))) continue;
          copiedTo.set(value, at + length);
          copies.push(describe(text, start, end, values[value] as string, value));
        }
      }
    }
    return copies;
  }

  function allCopies(text: string, depth: number): Copy[] {
    const copies = plainCopies(text);
    if (depth === MAX_ENCODINGS) return copies;
    const seen = new Set(copies.map(({ value, end }) => `${value} ${end}`));
    for (const view of decodedViews(text)) {
      for (const { start, end, value } of allCopies(view.text, depth + 1)) {
        const range = view.locate(start, end);
        if (!seen.has(`${value} ${range.end}`)) copies.push({ ...range, value, match: 'decoded' });
      }
    }
    return copies.sort((a, b) => a.start - b.start || b.end - a.end);
  }

  return (text) => (shapesByOpening.size === 0 ? [] : allCopies(text, 0));
}

/** Widens a copy over the punctuation that its value starts and ends with. */
function describe(text: string, from: number, to: number, original: string, value: number): Copy {
  let [start, end, first, last] = [from, to, 0, original.length];
  while (foldChar(original.charCodeAt(first)) <= INVISIBLE) first++;
  while (foldChar(original.charCodeAt(last - 1)) <= INVISIBLE) last--;
  while (first > 0 && text[start - 1] === original[--first]) start--;
  while (last < original.length && text[end] === original[last++]) end++;
  return { start, end, value, match: isSameText(text.slice(start, end), original) ? 'exact' : 'reformatted' };
}

function isMidWord(text: string, at: number): boolean {
  if (at === 0 || at === text.length) return false;
  const [before, after] = [foldChar(text.charCodeAt(at - 1)), foldChar(text.charCodeAt(at))];
  if (before <= INVISIBLE || after <= INVISIBLE || isIdeograph(before) || isIdeograph(after)) return false;
  return isDigit(before) === isDigit(after);
}

/** Where each letter or digit stands, and the hash of all those before it. */
function rollingHashes(text: string): { places: number[]; hashes: number[] } {
  const places: number[] = [];
  const hashes = [0];
  let hash = 0;
  for (let at = 0; at < text.length; at++) {
    const code = foldChar(text.charCodeAt(at));
    if (code <= INVISIBLE) continue;
    hash = (Math.imul(hash, BASE) + code) | 0;
    places.push(at);
    hashes.push(hash);
  }
  return { places, hashes };
}

function hashOf(squashed: string): number {
  return rollingHashes(squashed).hashes.at(-1) as number;
}

function powerOf(length: number): number {
  let power = 1;
  for (let count = 0; count < length; count++) power = Math.imul(power, BASE);
  return power;
}
