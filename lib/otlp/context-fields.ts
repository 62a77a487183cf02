import { parse } from 'jsonc-parser';
import { isObject } from './json-to-wire';
import type { AttributeValue } from './types';

export const CONTEXT_FIELDS_ATTRIBUTE = 'headwater.context.fields';

const KEPT_KEYS = ['name', 'segment', 'source', 'level', 'inPrompt'];

function readList(declared: AttributeValue): unknown[] {
  try {
    // jsonc-parser returns what it can of a list that the sender cut short.
    return [declared].flat().flatMap((item) => (typeof item === 'string' ? parse(item) : item));
  } catch {
    return [];
  }
}

/** The declared fields as JSON, without any key that could hold a value. */
export function keepNamesOnly(declared: AttributeValue): string {
  const fields = readList(declared)
    .filter(isObject)
    .map((field) => KEPT_KEYS.filter((key) => typeof field[key] !== 'object').map((key) => [key, field[key]]));
  return JSON.stringify(fields.map((entries) => Object.fromEntries(entries)));
}
