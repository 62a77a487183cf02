import { foldChar, INVISIBLE, isIdeograph } from '@/lib/lineage/fold';
import { type CopyFinder, findKnownValues } from '@/lib/sensitive/known-values';
import { IP_ADDRESS } from './identifiers';
import type { Match, Query } from './types';

type Copy = ReturnType<CopyFinder>[number];

function continuesWord(text: string, at: number): boolean {
  const folded = foldChar(text.charCodeAt(at) || 32);
  return folded > INVISIBLE && !isIdeograph(folded);
}

/** A credential is found by the digest in its marker. */
function withMarker(text: string, copy: Copy): Copy {
  const opening = /⟦secret:[a-z0-9-]{1,32}:$/.exec(text.slice(Math.max(0, copy.start - 41), copy.start))?.[0];
  return opening ? { ...copy, start: copy.start - opening.length, end: copy.end + 1 } : copy;
}

/** Finds the query as it is written, in any case, and the copies of it that lineage would. A value must stand alone. */
export function createFinder({ text: wanted, aliases }: Query, match: Match): CopyFinder {
  const literal = new RegExp(RegExp.escape(wanted), 'i');
  const copiesIn = findKnownValues([wanted, ...aliases]);
  const isAddress = IP_ADDRESS.test(wanted);

  function counts(text: string, { start, end, value, match: how }: Copy): boolean {
    if (how === 'decoded') return true;
    // Copies run across punctuation, but the dots of a mask stand for other letters.
    if (how === 'reformatted' && (isAddress || text.slice(start, end).includes('•'))) return false;
    return match === 'text' || ((value > 0 || !continuesWord(text, start - 1)) && !continuesWord(text, end));
  }

  return (text) => {
    const copies = copiesIn(text).filter((copy) => counts(text, copy));
    const found = copies.length === 0 && literal.exec(text);
    const copy: Copy | undefined = found
      ? { start: found.index, end: found.index + found[0].length, value: 0, match: 'exact' }
      : undefined;
    return (copy && counts(text, copy) ? [copy] : copies).map((one) => withMarker(text, one));
  };
}
