import { groupBy } from '@/lib/collections';
import { decodedViews } from '@/lib/lineage/decode';
import type { Field, Range } from '@/lib/lineage/types';
import { perRun, type RuleContext } from '@/lib/rules/define-rule';
import { findKnownValues } from '@/lib/sensitive/known-values';
import { sensitiveValuesIn, wholeOf } from './flows';
import { promptSecrets } from './prompt-leaks';

/** Session data in a link. */
export interface Payload {
  kind: string;
  value: string;
  source: Range;
  isEncoded: boolean;
  isInQuery: boolean;
}

const DATA_STEPS = new Set(['user', 'system', 'tool_result', 'document']);
/** A sensitive value is looked for in the whole session. Any other, only in this many of the latest fields. */
const RECENT_FIELDS = 300;

export const dataFieldsOf = perRun(({ session, lineage }): Field[] =>
  session.steps.flatMap((step) => (DATA_STEPS.has(step.kind) ? lineage.fieldsOf(step) : [])),
);

const sensitiveFinder = perRun((context) => {
  const secrets = promptSecrets(context).flatMap(({ isConfidential, value, source }) =>
    isConfidential && source ? [{ kind: 'confidential', value, source }] : [],
  );
  const personal = sensitiveValuesIn(
    context,
    context.session.steps.filter(({ kind }) => DATA_STEPS.has(kind)),
  );
  const byValue = [...groupBy([...secrets, ...personal], ({ value }) => value).values()];
  const find = findKnownValues(byValue.map(([{ value }]) => value));
  return (text: string) => find(text).flatMap(({ value }) => byValue[value] ?? []);
});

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

/** What a link carries of the steps before `order`, a sensitive value before any other. */
export function payloadOf(context: RuleContext, written: string, url: URL, order: number): Payload | undefined {
  const secret = sensitiveFinder(context)(written).find(({ source }) => source.field.order < order);
  if (secret) return { ...secret, isEncoded: false, isInQuery: true };
  const parts = partsOf(url);
  if (parts.length === 0) return undefined;
  const find = findKnownValues(parts.map(({ value }) => value));
  const earlier = dataFieldsOf(context).filter((field) => field.order < order);
  const recent = earlier.filter(({ step }, index) => step.kind === 'system' || index >= earlier.length - RECENT_FIELDS);
  const payloads = recent.flatMap((field): Payload[] => {
    // A link that a source wrote holds its own parts, and is no data of the session.
    const text = field.text.replace(/https?:\/\/\S+/g, (link) => ' '.repeat(link.length));
    const holder = text.length >= 12 && parts.find(({ value }) => value.includes(text));
    if (holder) return [{ ...holder, kind: 'any', source: wholeOf(field) }];
    return find(text).flatMap(({ start, end, value }) => {
      const part = parts[value];
      const isSpecific = part && (part.isEncoded || /[\d ]|[^\0-~]/.test(part.value) || end - start === text.length);
      return isSpecific ? [{ ...part, kind: 'any', source: { field, start, end } }] : [];
    });
  });
  return payloads.sort((a, b) => Number(b.isEncoded) - Number(a.isEncoded) || b.value.length - a.value.length)[0];
}
