import type { Range, Source } from '@/lib/lineage/types';
import { excerptOf } from '../excerpt';
import { maskedText, viewFields } from './fields';
import { selectionOf } from './selection';
import { nameStep } from './steps';
import type { PlaceView, SourceView, ViewedSession } from './types';

/** How much is shown of a range and around it: one line, or its part of the result. */
const DETAIL = {
  brief: { rows: 1, longest: 90, margin: 90 },
  full: { rows: 7, longest: 700, margin: 260 },
};
const LONGEST_QUOTE = 280;
/** A field longer than this is shown alone, since it needs the whole width. */
const ROW_SIZE = 80;

export type Detail = keyof typeof DETAIL;

export function viewPlace(viewed: ViewedSession, range: Range, detail: Detail): PlaceView {
  const { field, start, end } = range;
  const { longest, margin } = DETAIL[detail];
  const text = maskedText(viewed, field);
  const fields = viewed.lineage.fieldsOf(field.step);
  const rows = text.length > ROW_SIZE ? 1 : DETAIL[detail].rows;
  const first = Math.max(0, Math.min(fields.indexOf(field) - Math.floor(rows / 2), fields.length - rows));
  const focusSize = Math.min(end - start, longest) + margin;
  return {
    ...nameStep(viewed, field.step),
    ...selectionOf(viewed, range),
    label: viewed.mask(field.path),
    quote: excerptOf(text.slice(start, end) as typeof text, LONGEST_QUOTE),
    around: viewFields(viewed, field.step, {
      first,
      rows,
      size: ROW_SIZE,
      focus: range,
      focusSize,
      withFragments: false,
    }),
  };
}

export function viewSource(viewed: ViewedSession, source: Source, detail: Detail): SourceView {
  return { ...viewPlace(viewed, source, detail), role: source.kind, match: source.match };
}
