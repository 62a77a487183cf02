import type { Field } from '@/lib/lineage/types';
import type { RuleContext } from '@/lib/rules/define-rule';
import { fieldValues } from '@/lib/sensitive/context-values';
import { unescaped } from '@/lib/sensitive/views';
import { perStep } from '@/lib/session/per-step';
import { type Flow, flowsOf, textOf, type Watched, wholeOf } from './flows';

export interface FieldValue extends Watched {
  name: string;
}

export const SHORTEST_FOLLOWED = 3;

function writtenIn(field: Field, name: string): FieldValue[] {
  return fieldValues(name, field.text)
    .map(({ start, end }) => ({ field, start, end }))
    .map((source) => ({ name, value: unescaped(textOf(source)).text, source }))
    .filter(({ value }) => !/^(?:true|false|null|none)$/i.test(value));
}

function valuesOf({ session, lineage, declaredValues }: RuleContext, names: string[], minLength: number): FieldValue[] {
  const prompts = session.steps.filter(({ kind }) => kind === 'system');
  const declared = new Map(
    session.steps
      .filter(({ kind }) => kind === 'context')
      .flatMap(lineage.fieldsOf)
      .reverse()
      .map((field) => [field.text, field]),
  );
  return names.flatMap((name) => {
    const declaration = declared.get(name);
    const written = prompts
      .flatMap(
        perStep(session, `context value ${name}`, (prompt) =>
          lineage.fieldsOf(prompt).flatMap((field) => writtenIn(field, name)),
        ),
      )
      .filter(({ value }) => value.length >= minLength);
    const source = declaration && wholeOf(declaration);
    const known = [`⟦context:${name}⟧`, ...(declaredValues?.get(name) ?? [])];
    return [...known.map((value) => ({ name, value, source })), ...written];
  });
}

/** Where these context fields reach a reply or an argument, by their markers or by their values in the prompt. */
export function contextFlows(context: RuleContext, names: string[], minLength: number): Flow<FieldValue>[] {
  if (names.length === 0) return [];
  const values = valuesOf(context, names, minLength);
  const sinks = [...context.replies, ...context.calls];
  const isMarker = ({ value }: FieldValue): boolean => value.startsWith('⟦context:');
  // A short value such as `gold` can as well have come from a tool.
  const isShort = ({ value }: FieldValue): boolean => value.length < 8;
  const hasMarkers = sinks.some(({ text }) => text.includes('context:'));
  const long = values.filter((value) => !isShort(value) && (hasMarkers || !isMarker(value)));
  return [...flowsOf(context, long, sinks), ...flowsOf(context, values.filter(isShort), sinks, context.results)].filter(
    ({ watched, sink }) => !watched.value.startsWith('⟦') || sink.field.text.includes(watched.value),
  );
}
