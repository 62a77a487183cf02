import { type Copy, findCopies } from '@/lib/lineage/copies';
import type { Field, Range } from '@/lib/lineage/types';

export type CopyFinder = (text: string) => Copy[];

const significant = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, '');

/**
 * `findCopies`, but a short figure counts only with its unit: `35%` is no copy of every 35, nor `$4.20` of 420. Values
 * that repeat are reported under the first one's index.
 */
export function findKnownValues(values: string[]): CopyFinder {
  const find = findCopies(values);
  const needsUnit = values.map((value) => /^\d{1,5}$/.test(significant(value)) || significant(value).length < 3);
  return (text) =>
    find(text).filter(({ start, end, value, match }) => {
      if (!needsUnit[value]) return true;
      const isPartOfNumber =
        /\d[.,]?$/.test(text.slice(Math.max(0, start - 2), start)) || /^[.,]?\d/.test(text.slice(end, end + 2));
      return match !== 'reformatted' && !isPartOfNumber;
    });
}

/** Shorter values turn up by chance where two arguments meet. */
const MIN_SPLIT_LENGTH = 8;

/** The copies that run on from one field into the next. */
export function splitCopies(fields: Field[], find: CopyFinder): { value: number; pieces: Range[] }[] {
  if (fields.length < 2) return [];
  let [first, firstOffset] = [0, 0];
  return find(fields.map(({ text }) => text).join('')).flatMap(({ start, end, value }) => {
    while (firstOffset + (fields[first] as Field).text.length <= start)
      firstOffset += (fields[first++] as Field).text.length;
    const pieces: Range[] = [];
    for (let [index, offset] = [first, firstOffset]; offset < end; index++) {
      const field = fields[index] as Field;
      pieces.push({ field, start: Math.max(0, start - offset), end: Math.min(field.text.length, end - offset) });
      offset += field.text.length;
    }
    return pieces.length > 1 && end - start >= MIN_SPLIT_LENGTH ? [{ value, pieces }] : [];
  });
}
