import { type Copy, findCopies } from '@/lib/lineage/copies';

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
