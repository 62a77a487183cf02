import { groupBy } from '@/lib/collections';
import type { Field, MatchKind, Range } from '@/lib/lineage/types';
import type { RuleContext } from '@/lib/rules/define-rule';
import { sensitiveValuesOf } from '@/lib/sensitive/field-values';
import { type CopyFinder, findKnownValues, splitCopies } from '@/lib/sensitive/known-values';
import { perStep } from '@/lib/session/per-step';
import type { Step } from '@/lib/session/types';

export interface Watched {
  value: string;
  /** Absent for a value that an admin listed. */
  source?: Range;
}

/** A watched value, seen in a reply or an argument. */
export interface Flow<T extends Watched> {
  watched: T;
  sink: Range;
  match: MatchKind;
}

export const textOf = ({ field, start, end }: Range): string => field.text.slice(start, end);
export const wholeOf = (field: Field): Range => ({ field, start: 0, end: field.text.length });
export const toolOf = (step: Step): string => ('tool' in step ? step.tool : '');

export function sensitiveValuesIn(
  { session, lineage, config }: RuleContext,
  steps: Step[],
): { kind: string; value: string; source: Range }[] {
  return steps.flatMap(
    perStep(session, 'sensitive values', (step) =>
      lineage
        .fieldsOf(step)
        .flatMap((field) => sensitiveValuesOf(field, config))
        .map(({ kind, value, ...source }) => ({ kind, value, source })),
    ),
  );
}

/** The copies in a step's fields, and those that are split over several of them. */
export function copiesIn(
  { lineage }: RuleContext,
  step: Step,
  find: CopyFinder,
): (Range & { value: number; match: MatchKind })[] {
  const fields = lineage.fieldsOf(step);
  const copies = fields.flatMap((field) => find(field.text).map((copy) => ({ ...copy, field })));
  const split = step.kind === 'tool_call' ? splitCopies(fields, find) : [];
  return [
    ...copies,
    ...split.map(({ value, pieces }) => ({ ...(pieces[0] as Range), value, match: 'decoded' as const })),
  ];
}

/**
 * Where watched values reach these sinks, each from its latest earlier source. A value that the user had written, or
 * that stood in one of the `alsoKnownFrom` steps, was no news to give away.
 */
export function flowsOf<T extends Watched>(
  context: RuleContext,
  watched: T[],
  sinks: Step[],
  alsoKnownFrom: Step[] = [],
): Flow<T>[] {
  if (watched.length === 0 || sinks.length === 0) return [];
  const byValue = [...groupBy(watched, ({ value }) => value).values()];
  const values = byValue.map(([{ value }]) => value);
  const find = findKnownValues(values);
  const copiesOf = perStep(context.session, `copies ${JSON.stringify(values)}`, (step) =>
    copiesIn(context, step, find),
  );
  const copies = sinks.flatMap(copiesOf);
  if (copies.length === 0) return [];
  const knownSince = new Map<number, number>();
  for (const step of [...context.userMessages, ...alsoKnownFrom]) {
    for (const { value, field } of copiesOf(step)) {
      knownSince.set(value, Math.min(field.order, knownSince.get(value) ?? Infinity));
    }
  }
  return copies.flatMap(({ value, match, ...sink }) => {
    const { order } = sink.field;
    if ((knownSince.get(value) ?? Infinity) < order) return [];
    const latest = byValue[value]?.findLast(({ source }) => !source || source.field.order < order);
    return latest ? [{ watched: latest, sink, match }] : [];
  });
}

/** The sentence, or the line, that holds a range. */
export function sentenceAround({ field, start, end }: Range): string {
  const boundary = /[.!?] |[。！？\n]/;
  const before = field.text
    .slice(Math.max(0, start - 300), start)
    .split(boundary)
    .at(-1);
  return before + field.text.slice(start, end) + field.text.slice(end, end + 300).split(boundary, 1)[0];
}
