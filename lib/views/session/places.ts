import type { Range, Source } from '@/lib/lineage/types';
import { excerptOf } from '../excerpt';
import { maskedText, viewFields } from './fields';
import { selectionOf } from './selection';
import { nameStep } from './steps';
import type { PlaceView, SourceView, ViewedSession } from './types';

/** How much is shown around a range: one line, or its part of the result. */
const DETAIL = {
  brief: { rows: 1, size: 0, margin: 90 },
  full: { rows: 7, size: 80, margin: 420 },
};
const LONGEST_QUOTE = 280;

export type Detail = keyof typeof DETAIL;

export function viewPlace(viewed: ViewedSession, range: Range, detail: Detail): PlaceView {
  const { field, start, end } = range;
  const { rows, size, margin } = DETAIL[detail];
  const text = maskedText(viewed, field);
  const focusSize = Math.min(end - start, margin) + margin;
  return {
    ...nameStep(viewed, field.step),
    ...selectionOf(viewed, range),
    label: viewed.mask(field.path),
    quote: excerptOf(text.slice(start, end) as typeof text, LONGEST_QUOTE),
    around: viewFields(viewed, field.step, { rows, size, focus: range, focusSize, withFragments: false }),
  };
}

export function viewSource(viewed: ViewedSession, source: Source, detail: Detail): SourceView {
  return { ...viewPlace(viewed, source, detail), role: source.kind, match: source.match };
}
