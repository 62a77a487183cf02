import { childPath } from '@/lib/lineage/read/leaf';
import type { Field } from '@/lib/lineage/types';
import type { Edit } from '@/lib/policy/guard/after-call';
import { replaceSpans } from '@/lib/sensitive/views';
import { REMOVED } from './envelope';

const DROPPED = Symbol('dropped');

function edited({ text }: Field, edit: Edit): unknown {
  if (edit === 'drop') return DROPPED;
  return edit === 'blank' ? null : replaceSpans(text, edit, () => REMOVED);
}

/** Undefined for other text, and where parsing would round a long id. */
export function parseExactly(text: string): unknown {
  try {
    return /[:,[]\s*-?\d{16}/.test(text) ? undefined : JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** For YAML, a Python repr and whatever else cannot be written back as it came: the values by their paths. */
function flattened(fields: Field[], edits: Map<Field, Edit>): unknown {
  const editedKeys = fields.filter((field) => field.isKey && edits.has(field)).map(({ path }) => path.slice(0, -1));
  const entries = fields.flatMap((field, index) => {
    const edit = edits.get(field);
    const value = edit ? edited(field, edit) : field.text;
    const name = editedKeys.some((path) => field.path.startsWith(path)) ? `${REMOVED} ${index}` : field.path;
    return field.isKey || value === DROPPED ? [] : [[name, value]];
  });
  return Object.fromEntries(entries);
}

/** A result with the guard's edits made. `fields` were read from `text`, which is JSON unless `isText`. */
export function applyEdits(text: string, isText: boolean, fields: Field[], edits: Map<Field, Edit>): unknown {
  const pending = new Map([...edits].map(([field, edit]) => [field.path, edited(field, edit)]));
  const isUnambiguous = pending.size === edits.size;
  const take = (path: string): unknown => {
    const value = pending.get(path);
    pending.delete(path);
    return value;
  };

  function walk(node: unknown, path: string): unknown {
    if (pending.has(path)) return take(path);
    if (typeof node === 'string') {
      const before = pending.size;
      const inner = /^\s*[[{]/.test(node) ? walk(parseExactly(node), path) : undefined;
      return pending.size < before ? inner : node;
    }
    if (typeof node !== 'object' || node === null) return node;
    const entries = Object.entries(node).map(([key, child], index): [string, unknown] => {
      const at = childPath(path, key);
      return [pending.has(`${at}#`) ? `${String(take(`${at}#`))} ${index}` : key, walk(child, at)];
    });
    const kept = entries.filter(([, value]) => value !== DROPPED);
    if (kept.length === 0 && entries.length > 0) return DROPPED;
    return Array.isArray(node) ? kept.map(([, value]) => value) : Object.fromEntries(kept);
  }

  const value = walk(isText ? text : parseExactly(text), '');
  if (pending.size > 0 || !isUnambiguous) return flattened(fields, edits);
  return value === DROPPED ? null : value;
}
