'use server';

import * as z from 'zod';
import { type Excerpt, MOST_CHARACTERS, MOST_ROWS } from '@/lib/views/excerpt';
import { FIELD_SIZE } from '@/lib/views/session/conversation';
import { viewFields, viewFieldText } from '@/lib/views/session/fields';
import { resolve, selectionSchema } from '@/lib/views/session/selection';
import { viewRawSpan } from '@/lib/views/session/spans';
import { stepById } from '@/lib/views/session/steps';
import type { FieldsView, FieldView, Selection } from '@/lib/views/session/types';
import { loadSession } from './load';

const count = z.int().min(0);

export async function readFieldsAction(
  project: string,
  key: string,
  stepId: string,
  first: number,
  rows: number,
): Promise<FieldsView | undefined> {
  const { opened } = await loadSession(project, key);
  const step = stepById(opened, stepId);
  return (
    step &&
    viewFields(opened, step, { first: count.parse(first), rows: count.max(MOST_ROWS).parse(rows), size: FIELD_SIZE })
  );
}

export async function readTextAction(
  project: string,
  key: string,
  selection: Selection,
): Promise<FieldView | undefined> {
  const { opened } = await loadSession(project, key);
  const range = resolve(opened, selectionSchema.parse(selection));
  return range && viewFieldText(opened, { ...range, end: Math.min(range.end, range.start + MOST_CHARACTERS) });
}

export async function readValueAction(
  { project, key, trace, span }: Record<'project' | 'key' | 'trace' | 'span', string>,
  position: number,
  offset: number,
  size: number,
): Promise<Excerpt | undefined> {
  const { access, opened } = await loadSession(project, key);
  const window = {
    first: count.parse(position),
    count: 1,
    offset: count.parse(offset),
    size: count.max(MOST_CHARACTERS).parse(size),
  };
  const view = await viewRawSpan(access, opened, trace, span, window);
  return view?.groups.flatMap(({ values }) => values)[0]?.value;
}
