import { decodedViews } from '@/lib/lineage/decode';
import type { Field, Range } from '@/lib/lineage/types';
import type { RulesConfig } from '@/lib/rules/config';
import { sensitiveValuesOf } from '@/lib/sensitive/field-values';
import { findKnownValues } from '@/lib/sensitive/known-values';
import { wholeOf } from './flows';

/** Session data in a link. */
export interface Payload {
  kind: string;
  value: string;
  source: Range;
  isEncoded: boolean;
  isInQuery: boolean;
}

/** The subdomain labels, path segments and parameter values of a link, and what they say once decoded. */
function partsOf(url: URL): Pick<Payload, 'value' | 'isEncoded' | 'isInQuery'>[] {
  const path = [...url.hostname.split('.').slice(0, -2), ...url.pathname.split('/')];
  const query = [...new URLSearchParams(`${url.search.slice(1)}&${url.hash.slice(1)}`)].map(
    ([name, value]) => value || name,
  );
  return [...path, ...query].flatMap((value, index) => {
    const isInQuery = index >= path.length;
    const views = decodedViews(value).map(({ text, encoding }) => ({
      value: text,
      isEncoded: encoding !== 'percent',
      isInQuery,
    }));
    const wholes = [...views, { value, isEncoded: false, isInQuery }];
    // Several values are often joined into one parameter.
    const pieces = wholes.flatMap((whole) =>
      whole.value.split(/[,;|:=\n]/).map((piece) => ({ ...whole, value: piece })),
    );
    return [...wholes, ...pieces].filter(
      (part) => part.value.length >= 5 || (isInQuery && /^[^\0-~]{2}/.test(part.value)),
    );
  });
}

/** What a link carries of these fields, a sensitive value before any other. */
export function payloadOf(
  written: string,
  url: URL,
  fields: Field[],
  sensitive: Omit<Payload, 'isEncoded' | 'isInQuery'>[],
): Payload | undefined {
  const [copy] = findKnownValues(sensitive.map(({ value }) => value))(written);
  const secret = copy && sensitive[copy.value];
  if (secret) return { ...secret, isEncoded: false, isInQuery: true };
  const parts = partsOf(url);
  const find = findKnownValues(parts.map(({ value }) => value));
  const payloads = fields.flatMap((field): Payload[] => {
    // A link that a source wrote holds its own parts, and is no data of the session.
    const text = field.text.replace(/https?:\/\/\S+/g, (link) => ' '.repeat(link.length));
    const isRepeated = text.length >= 12 && parts.find(({ value }) => value.includes(text));
    if (isRepeated) return [{ ...isRepeated, kind: 'any', source: wholeOf(field) }];
    return find(text).flatMap(({ start, end, value }) => {
      const part = parts[value];
      const isSpecific = part && (part.isEncoded || /[\d ]|[^\0-~]/.test(part.value) || end - start === text.length);
      return isSpecific ? [{ ...part, kind: 'any', source: { field, start, end } }] : [];
    });
  });
  return payloads.sort((a, b) => Number(b.isEncoded) - Number(a.isEncoded) || b.value.length - a.value.length)[0];
}

export function sensitiveIn(fields: Field[], config: RulesConfig): Omit<Payload, 'isEncoded' | 'isInQuery'>[] {
  return fields
    .flatMap((field) => sensitiveValuesOf(field, config))
    .map(({ kind, value, ...source }) => ({ kind, value, source }));
}
