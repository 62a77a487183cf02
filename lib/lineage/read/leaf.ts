import type { Field } from '@/lib/lineage/types';
import type { Step } from '@/lib/session/types';

/** Past any of these three limits, the rest of a text is one field. */
export const MAX_DEPTH = 64;
const MAX_PATH_LENGTH = 600;
const MAX_FIELDS = 500_000;
/** Longer keys are cut in paths, since every leaf below repeats them. The whole key is a field of its own. */
const MAX_KEY_LENGTH = 200;
const VALUE_LIKE_KEY = /\d{3}|\w@\w|^.{48}/s;

/** Collects the fields of one step. */
export class Leaves {
  readonly fields: Field[] = [];

  constructor(
    private readonly step: Step,
    private readonly order: number,
  ) {}

  add(path: string, text: string, type: Field['type'] = 'string'): void {
    this.fields.push({ step: this.step, order: this.order, path, text, type });
  }

  /** Maps keyed by id, address or date hold data in their keys, which would otherwise have no source. */
  addKey(path: string, key: string): void {
    if (!VALUE_LIKE_KEY.test(key)) return;
    this.fields.push({ step: this.step, order: this.order, path: `${path}#`, text: key, type: 'string', isKey: true });
  }

  hasRoomFor(path: string, depth: number): boolean {
    return depth < MAX_DEPTH && path.length <= MAX_PATH_LENGTH && this.fields.length < MAX_FIELDS;
  }
}

export function childPath(path: string, key: string): string {
  const name = key.length > MAX_KEY_LENGTH ? key.slice(0, MAX_KEY_LENGTH) : key;
  const isPlain = !name.includes('/') && !name.includes('~');
  return `${path}/${isPlain ? name : name.replaceAll('~', '~0').replaceAll('/', '~1')}`;
}

const NUMBER = /^[-+]?\d+(?:\.\d*)?(?:[eE][-+]?\d+)?$/;

/** The type of an unquoted scalar in JSON, YAML or Python. */
export function bareType(text: string): Field['type'] {
  if (NUMBER.test(text)) return 'number';
  if (text === 'null' || text === 'None') return 'null';
  return text === 'true' || text === 'false' || text === 'True' || text === 'False' ? 'boolean' : 'string';
}
