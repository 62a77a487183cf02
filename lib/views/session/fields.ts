import type { Field, Range } from '@/lib/lineage/types';
import type { Masked } from '@/lib/sensitive/mask';
import type { Step } from '@/lib/session/types';
import { type Excerpt, excerptFrom, excerptOf } from '../excerpt';
import { addressOf } from './selection';
import { isSink } from './steps';
import type { FieldsView, FieldView, FragmentView, Mask, ViewedSession } from './types';

const maskedTexts = new WeakMap<Mask, WeakMap<Field, Masked>>();

/** Always the whole field, since a cut could split a value and hide it from the masker. */
export function maskedText({ mask }: ViewedSession, field: Field): Masked {
  const texts = maskedTexts.get(mask) ?? new WeakMap<Field, Masked>();
  const text = texts.get(field) ?? mask(field.text);
  maskedTexts.set(mask, texts.set(field, text));
  return text;
}

function fragmentsIn({ lineage }: ViewedSession, field: Field, { offset, text }: Excerpt): FragmentView[] {
  if (!isSink(field)) return [];
  return lineage
    .linksOf(field.step)
    .filter((link) => link.field === field && link.end > offset && link.start < offset + text.length)
    .map(({ start, end, sources }) => ({ start, end, kind: sources[0]?.kind }));
}

function viewField(viewed: ViewedSession, field: Field, excerpt: Excerpt, withFragments: boolean): FieldView {
  return {
    path: addressOf(viewed, field),
    label: viewed.mask(field.path),
    type: field.type,
    excerpt,
    fragments: withFragments ? fragmentsIn(viewed, field, excerpt) : [],
  };
}

export function viewFieldText(viewed: ViewedSession, { field, start, end }: Range): FieldView {
  return viewField(viewed, field, excerptFrom(maskedText(viewed, field), start, end - start), true);
}

export interface FieldWindow {
  rows: number;
  /** Characters of each field. */
  size: number;
  first?: number;
  /** Moves the window, if need be, so that this shows. */
  focus?: Range;
  /** Characters of the field in focus. */
  focusSize?: number;
  withFragments?: boolean;
}

export function viewFields(viewed: ViewedSession, step: Step, window: FieldWindow): FieldsView {
  const { rows, size, focus, focusSize = size, withFragments = true } = window;
  const all = viewed.lineage.fieldsOf(step);
  const focusRow = focus ? all.indexOf(focus.field) : -1;
  const first = window.first ?? (focusRow < rows ? 0 : Math.min(focusRow - Math.floor(rows / 2), all.length - rows));
  const fields = all.slice(first, first + rows).map((field) => {
    const text = maskedText(viewed, field);
    const inFocus = field === focus?.field;
    const excerpt = inFocus
      ? excerptOf(text, focusSize, focus.end > focusSize ? focus : undefined)
      : excerptOf(text, size);
    return viewField(viewed, field, excerpt, withFragments);
  });
  return { first, total: all.length, fields };
}
