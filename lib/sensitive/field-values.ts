import { LRUCache } from 'lru-cache';
import type { Field, Range } from '@/lib/lineage/types';
import type { RulesConfig } from '@/lib/rules/config';
import { SECRET_MARKER } from './credentials';
import { findByPatterns } from './patterns';
import { type Found, findPersonal } from './personal';

export interface SensitiveValue<Kind extends string = string> extends Range {
  kind: Kind;
  value: string;
}

/** Fields whose values have no format to go by. */
const PRIVATE_NAME =
  /^(?:(?:home|street|billing|shipping|mailing) address|address ?(?:line ?)?\d?|street|dob|date of birth|birth ?(?:day|date)|salary|income|diagnosis|medications?|medical \w+|(?:bank )?account (?:number|no)|routing number|(?:drivers? )?licen[cs]e number|credit score)$|住址|收货地址|生日|出生日期|工资|薪资|诊断|病史|账号/;

/** Every row of a table repeats its keys. */
const words = new LRUCache<string, string>({
  maxSize: 200_000,
  sizeCalculation: (_, key) => key.length + 20,
  memoMethod: (key) =>
    key
      .replace(/(?<=[a-z])(?=[A-Z])|[_-]/g, ' ')
      .toLowerCase()
      .trim(),
});

/** The last name in a field's path, as lower-case words. */
export function nameOf(path: string): string {
  for (let end = path.length; end > 0;) {
    const slash = path.lastIndexOf('/', end - 1);
    const key = path.slice(slash + 1, end);
    if (/\D/.test(key)) return words.memo(key);
    end = slash;
  }
  return '';
}

/** Runs a finder on a field with the field's name before it as a label, as it stood in the source. */
export function findInField<Kind extends string>(
  field: Field,
  find: (text: string) => Found<Kind>[],
): SensitiveValue<Kind>[] {
  const label = field.path && `${nameOf(field.path)}: `;
  return find(label + field.text)
    .filter(({ start }) => start >= label.length)
    .map(({ kind, start, end }) => {
      const range = { field, start: start - label.length, end: end - label.length };
      return { ...range, kind, value: field.text.slice(range.start, range.end) };
    });
}

/** Personal data, credentials' markers, matches of an admin's patterns, and the value of a field with a private name. */
export function sensitiveValuesOf(field: Field, config: RulesConfig): SensitiveValue[] {
  const { text } = field;
  const others = [...credentialMarkers(text), ...findByPatterns(text, config.patterns)];
  const values = [
    ...findInField(field, findPersonal),
    ...others.map((found) => ({ ...found, field, value: text.slice(found.start, found.end) })),
  ];
  const isPrivate =
    values.length === 0 && field.type !== 'null' && text.length >= 3 && PRIVATE_NAME.test(nameOf(field.path));
  return isPrivate ? [{ kind: 'private-field', field, start: 0, end: text.length, value: text }] : values;
}

function credentialMarkers(text: string): Found[] {
  return [...text.matchAll(SECRET_MARKER)].map(({ 0: marker, index }) => ({
    kind: 'credential',
    start: index,
    end: index + marker.length,
  }));
}
