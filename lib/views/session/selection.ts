import * as z from 'zod';
import type { Field, Range } from '@/lib/lineage/types';
import type { Pointer } from '@/lib/rules/types';
import { plainName } from '@/lib/sensitive/plain-name';
import { stepById } from './steps';
import type { Selection, ViewedSession } from './types';

const offset = z.coerce.number().int().min(0).optional();

export const selectionSchema = z.object({
  step: z.string().min(1).max(200),
  path: z.string().max(20_000).default(''),
  start: offset,
  end: offset,
});

const ARRAY_INDEX = /\/\d{1,3}(?=\/|$)/g;
const POSITION = /^@(\d+)$/;

/**
 * Names a field without content: by its JSON Pointer where that holds only names and small indexes, and else by its
 * position in the step, as in `@12`. Keys can be e-mail addresses or ids, and can repeat.
 */
export function addressOf({ lineage, mask }: ViewedSession, field: Field): string {
  const { path } = field;
  const fields = lineage.fieldsOf(field.step);
  const names = path.replace(ARRAY_INDEX, '/*');
  const isPlain = plainName(names) === names && mask(path) === path;
  return isPlain && fields.find((other) => other.path === path) === field ? path : `@${fields.indexOf(field)}`;
}

/** Offsets past the field's end are drawn in. A range that is then empty stands for the whole field. */
export function resolve(
  viewed: Pick<ViewedSession, 'session' | 'lineage'>,
  { step: stepId, path, start = 0, end = Infinity }: Selection,
): Range | undefined {
  const step = stepById(viewed, stepId);
  const fields = step ? viewed.lineage.fieldsOf(step) : [];
  const position = POSITION.exec(path);
  const field = position ? fields[Number(position[1])] : fields.find((candidate) => candidate.path === path);
  if (!field) return undefined;
  const last = Math.min(end, field.text.length);
  return start < last ? { field, start, end: last } : { field, start: 0, end: field.text.length };
}

export function selectionOf(viewed: ViewedSession, { field, start, end }: Range): Required<Selection> {
  return { step: field.step.id, path: addressOf(viewed, field), start, end };
}

export function selectionAt(viewed: ViewedSession, pointer: Pointer | undefined): Selection | undefined {
  const range = pointer && resolve(viewed, pointer);
  return range && selectionOf(viewed, range);
}
