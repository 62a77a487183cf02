import type { Field } from '@/lib/lineage/types';

export type Leaf = Pick<Field, 'path' | 'text' | 'type' | 'isKey'>;

/** A value nested deeper than this stays one text field. */
export const MAX_DEPTH = 64;
/** Longer keys are cut in paths, since every leaf below repeats them. The whole key is a field of its own. */
const MAX_KEY_LENGTH = 200;
const VALUE_LIKE_KEY = /\d{3}|\w@\w|^.{48}/s;

export function childPath(path: string, key: string): string {
  const name = key.length > MAX_KEY_LENGTH ? key.slice(0, MAX_KEY_LENGTH) : key;
  const isPlain = !name.includes('/') && !name.includes('~');
  return `${path}/${isPlain ? name : name.replaceAll('~', '~0').replaceAll('/', '~1')}`;
}

/** Maps keyed by id, address or date hold data in their keys, which would otherwise have no source. */
export function addKey(leaves: Leaf[], path: string, key: string): void {
  if (VALUE_LIKE_KEY.test(key)) leaves.push({ path: `${path}#`, text: key, type: 'string', isKey: true });
}

const NUMBER = /^[-+]?\d+(?:\.\d*)?(?:[eE][-+]?\d+)?$/;

/** The type of an unquoted scalar in JSON, YAML or Python. */
export function bareType(text: string): Field['type'] {
  if (NUMBER.test(text)) return 'number';
  if (text === 'null' || text === 'None') return 'null';
  return text === 'true' || text === 'false' || text === 'True' || text === 'False' ? 'boolean' : 'string';
}
