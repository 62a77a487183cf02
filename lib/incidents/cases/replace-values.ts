import { decodedViews } from '@/lib/lineage/decode';
import { squash } from '@/lib/lineage/fold';
import type { RulesConfig } from '@/lib/rules/config';
import { findKnownValues } from '@/lib/sensitive/known-values';
import { createMasker, MARKER, sensitiveIn } from '@/lib/sensitive/mask';
import { replaceSpans, type Span, unescaped, type View, withoutOverlaps } from '@/lib/sensitive/views';
import type { Session } from '@/lib/session/types';
import { inCaseOf, isSignificant, otherThan, standInFor } from './stand-ins';

const MAX_ENCODINGS = 3;
/** A shorter id, such as `s1`, would be found where it is not meant. */
const SHORTEST_ID = 6;

type Edit = Span & { text: string };

const significantIn = (text: string): string[] => text.split('').filter(isSignificant);

/**
 * Swaps all that the session's masker hides for stand-ins. A value has one stand-in in every spelling and encoding, so
 * lineage and the rules find in the result what they found in the original.
 */
export function createReplacer(session: Session, config: RulesConfig): (text: string) => string {
  const { recognise, hidden } = sensitiveIn(session, config);
  const ids = [session.id, session.userId ?? ''].filter(({ length }) => length >= SHORTEST_ID);
  const values = [...hidden().values, ...ids];
  const copies = findKnownValues(values);
  const mask = createMasker(session, config);
  const kindsOf = (text: string): string =>
    recognise(text)
      .map(({ kind = 'named' }) => kind)
      .join();
  const standIns = new Map<string, string[]>();

  function standInOf(value: string): string[] {
    const known = standIns.get(squash(value));
    if (known) return known;
    const standIn = standInFor(value, kindsOf);
    // A value inside another, such as a phone number without its country, keeps its place in the stand-in.
    for (const { start, end } of [{ start: 0, end: value.length }, ...copies(value)]) {
      const key = squash(value.slice(start, end));
      if (!standIns.has(key)) standIns.set(key, significantIn(standIn.slice(start, end)));
    }
    return significantIn(standIn);
  }
  for (const value of values.toSorted((a, b) => b.length - a.length)) standInOf(value);

  /** One edit a character, which leaves separators and the escapes of any depth of JSON as they were. */
  function editsIn({ text, origin }: View, layers: number): Edit[] {
    const plain = withoutOverlaps([...recognise(text), ...copies(text).filter(({ match }) => match !== 'decoded')]);
    const edits = plain.flatMap(({ start, end }) => {
      const units = [...standInOf(text.slice(start, end))].reverse();
      return text
        .slice(start, end)
        .split('')
        .flatMap((unit, at): Edit | [] => {
          if (!isSignificant(unit)) return [];
          return { start: start + at, end: start + at + 1, text: inCaseOf(unit, units.pop() ?? otherThan(unit)) };
        });
    });
    const encoded = (layers > 0 ? decodedViews(text) : []).flatMap((view): Edit[] => {
      const { encoding, start, end } = view;
      if (encoding === 'percent' || encoding === 'unicode') {
        return editsIn({ text: view.text, origin: (span) => view.locate(span.start, span.end) }, layers - 1);
      }
      const inner = applied(view.text, editsIn(unescaped(view.text), layers - 1));
      return inner === view.text ? [] : [{ start, end, text: Buffer.from(inner).toString(encoding) }];
    });
    return [...encoded, ...edits].map((edit) => ({ ...edit, ...origin(edit) }));
  }

  return (raw) => {
    const markers = [...raw.matchAll(MARKER)].map(({ 0: text, index }) => ({
      start: index,
      end: index + text.length,
      text,
    }));
    // The masker has the last word: whatever else it hides is overwritten, even if no rule will know it again.
    const masked = mask(raw);
    const rest = [...raw.matchAll(/\\u[\da-f]{4}|\\.|%[\da-f]{2}|([\s\S])/gi)].flatMap(
      ({ 1: unit, index }): Edit | [] =>
        unit && masked[index] !== unit && isSignificant(unit)
          ? { start: index, end: index + 1, text: otherThan(unit) }
          : [],
    );
    return applied(raw, [...markers, ...editsIn(unescaped(raw), MAX_ENCODINGS), ...rest]);
  };
}

function applied(text: string, edits: Edit[]): string {
  return replaceSpans(text, withoutOverlaps(edits), (edit) => edit.text);
}
