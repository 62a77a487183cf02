import { CONTEXT_LEVELS, type ContextField } from '@/lib/session/types';
import { decode } from './reading/json';
import { fieldsOf, listOf, nameOf } from './reading/values';
import type { Dialect } from './types';

/** Marks a span made from a transcript: `answered`, or `unanswered` for the messages after the last reply. */
export const TRANSCRIPT_ATTRIBUTE = 'headwater.transcript';

/** Takes the known keys only, so that a value sent by mistake goes no further. */
function readField(value: unknown): ContextField[] {
  const field = fieldsOf(value);
  const name = nameOf(field.name);
  const level = CONTEXT_LEVELS.find((known) => known === nameOf(field.level)?.toLowerCase());
  if (!name) return [];
  return [
    { name, segment: nameOf(field.segment), source: nameOf(field.source), level, inPrompt: field.inPrompt !== false },
  ];
}

export const headwater: Dialect = {
  identify({ attributes }) {
    const fields = attributes['headwater.context.fields'];
    return fields === undefined ? undefined : { contextFields: listOf(decode(fields)).flatMap(readField) };
  },

  read({ attributes }) {
    const state = attributes[TRANSCRIPT_ATTRIBUTE];
    return state === undefined ? undefined : { onlyNew: true, unanswered: state === 'unanswered' || undefined };
  },
};
