import { firstIndex } from '@/lib/collections';
import { MARKER } from '@/lib/sensitive/mask';
import { replaceSpans, unescaped } from '@/lib/sensitive/views';
import type { Sighting, ValueFinder } from './declared-values';
import { isProtocolWord } from './protocol-words';

const JSON_TOKEN = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|-?\d[\d.eE+-]*/g;
const JSON_KEY = /"[^"\n]{1,100}"\s*:/g;
/** Two arguments can meet in a shorter value by chance. */
const MIN_SPLIT_LENGTH = 8;

const blank = (text: string): string => '\0'.repeat(text.length);

function isJson(text: string): boolean {
  if (!/^\s*[[{"]/.test(text)) return false;
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** In text order, with those that overlap joined. */
function sightingsIn(raw: string, find: ValueFinder): Sighting[] {
  const text = raw.includes('⟦') ? raw.replace(MARKER, blank) : raw;
  const view = text.includes('\\') ? unescaped(text) : undefined;
  const plain = view?.text ?? text;
  // The search passes over punctuation, so without the keys it finds a value that is split over several fields.
  const split = plain.includes('":') ? find(plain.replace(JSON_KEY, blank)) : [];
  const found = [...find(plain), ...split.filter(({ value }) => value.length >= MIN_SPLIT_LENGTH)];
  const all = view ? [...found.map((one) => ({ ...one, ...view.origin(one) })), ...find(text)] : found;
  const joined: Sighting[] = [];
  for (const one of all.sort((a, b) => a.start - b.start || b.end - a.end)) {
    const last = joined.at(-1);
    if (last && one.start < last.end) last.end = Math.max(last.end, one.end);
    else joined.push(one);
  }
  return joined;
}

/** Replaces every copy of a value. JSON stays JSON, however deep it is nested in strings. */
export function scrub(text: string, find: ValueFinder, markerOf: (value: string) => string): string {
  const sightings = isProtocolWord(text) ? [] : sightingsIn(text, find);
  if (sightings.length === 0) return text;
  if (!isJson(text)) return replaceSpans(text, sightings, ({ value }) => markerOf(value));
  return text.replace(JSON_TOKEN, (token: string, quoted: string | undefined, colon = '', at: number) => {
    const sighting = sightings[firstIndex(sightings, ({ end }) => end > at)];
    if (!sighting || sighting.start >= at + (quoted ?? token).length) return token;
    const inner: string = quoted ? JSON.parse(quoted) : token;
    const cleaned = scrub(inner, find, markerOf);
    const isPiece = cleaned === inner && !colon && !isProtocolWord(inner);
    return JSON.stringify(isPiece ? markerOf(sighting.value) : cleaned) + colon;
  });
}
