import type { Session, Step } from '@/lib/session/types';
import { readFields } from './fields';
import type { Field, Lineage, Link, Range, Source, SourceKind } from './types';

const kindOf = (step: Step): SourceKind | undefined => {
  if (step.kind === 'tool_result') return step.failed ? 'tool_error' : 'tool_result';
  return ['user', 'system', 'tool_description', 'document'].includes(step.kind) ? (step.kind as SourceKind) : undefined;
};

export function createLineage(session: Session): Lineage {
  const fields = new Map(session.steps.map((step, order) => [step, readFields(step, order)]));
  const all = [...fields.values()].flat();
  const trace = (range: Range): Link => {
    const text = range.field.text.slice(range.start, range.end);
    const sources = all.flatMap((field): Source[] => {
      const kind = kindOf(field.step);
      const start = kind && field.order < range.field.order ? field.text.indexOf(text) : -1;
      return kind && start >= 0 ? [{ field, start, end: start + text.length, kind, match: 'exact' }] : [];
    });
    return { ...range, text, match: 'exact', sources };
  };
  const linksOf = (step: Step): Link[] =>
    (step.kind === 'reply' || step.kind === 'tool_call' ? (fields.get(step) ?? []) : []).flatMap((field) =>
      [...field.text.matchAll(/[\w@.:/-]{4,200}\w/g)]
        .filter(([word]) => /[\d@._]/.test(word))
        .map((word) => trace({ field, start: word.index, end: word.index + word[0].length })),
    );
  return {
    fieldsOf: (step) => fields.get(step) ?? [],
    linksOf,
    trace,
    chainOf: ({ field: { step } }) =>
      session.steps.filter(({ id }) => step.kind === 'tool_result' && id === step.callStep).flatMap(linksOf),
    usesOf: (field) => session.steps.flatMap(linksOf).filter((link) => link.sources.some((s) => s.field === field)),
  };
}
