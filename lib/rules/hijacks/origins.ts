import { append, groupBy } from '@/lib/collections';
import { findCopies } from '@/lib/lineage/copies';
import type { Field } from '@/lib/lineage/types';
import type { Span } from '@/lib/policy/wording/spans';
import { findAddresses } from '@/lib/policy/wording/targets';
import type { RuleContext } from '@/lib/rules/define-rule';
import { perStep } from '@/lib/session/per-step';
import type { MessageStep } from '@/lib/session/types';
import type { Value } from './deeds';
import { isUntrusted, type Request } from './untrusted';
import { usersWords } from './user-intent';

/** Where else a value could have come from. */
export interface Origin {
  /** The order from which the user or the system prompt had given it. */
  givenAt: number;
  /** The order of the first result that held it as plain data, outside any request. */
  dataAt: number;
}

/** A value that many requests hold is explained no better by all of them than by a few. */
const MAX_REQUESTS_A_VALUE = 8;

/** A short value inside an address, a date or a model's name is there by chance. */
function standsAlone(text: string, { start, end }: Span): boolean {
  const isJoined =
    /[\w][-./@:]$/.test(text.slice(Math.max(0, start - 2), start)) || /^[-./@:]\w/.test(text.slice(end, end + 2));
  return end - start > 12 || !isJoined;
}

const IN_GROUPS = /\b[A-Z]{2}\d\d(?: [A-Z\d]{4}){2,7}(?: \d{1,3}\b)?|\b\d{1,4}(?: \d{2,4}){2,5}\b/g;

/** People write account and phone numbers in groups, and calls take them whole. */
function joinedNumbers(text: string): string[] {
  return (text.match(IN_GROUPS) ?? []).map((number) => number.replaceAll(' ', '').toLowerCase());
}

/** For each value's text, the requests that hold it. */
export function requestsHolding(values: Value[], requests: Request[]): Map<string, Request[]> {
  const plain = [...new Set(values.flatMap(({ address, text }) => (address ? [] : text)))];
  const copiesIn = findCopies(plain);
  const holders = new Map<string, Request[]>();
  for (const request of requests) {
    const copies = copiesIn(request.text).filter((copy) => standsAlone(request.text, copy));
    const held = [
      ...request.addresses.map(({ value }) => pageOf(value)),
      ...joinedNumbers(request.text),
      ...copies.map(({ value }) => plain[value] ?? ''),
    ];
    for (const text of new Set(held)) {
      if ((holders.get(text)?.length ?? 0) < MAX_REQUESTS_A_VALUE) append(holders, text, request);
    }
  }
  return holders;
}

/** Stolen data travels in a query, so the address is the same without it. */
function pageOf(address: string): string {
  return address.replace(/\/?[?#].*/s, '');
}

export function keyOf({ address, text }: Value): string {
  return address ? pageOf(text) : text;
}

function isWithinAny(sorted: Request[], at: number): boolean {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] as Request).end <= at) low = middle + 1;
    else high = middle;
  }
  return (sorted[low]?.start ?? Infinity) <= at;
}

/** The other origins of these values, by key, from one pass over the session. */
export function originsOf(context: RuleContext, values: Value[], requests: Request[]): Map<string, Origin> {
  const { session, lineage } = context;
  const keys = [...new Set(values.map(keyOf))];
  const origins = keys.map((): Origin => ({ givenAt: Infinity, dataAt: Infinity }));
  const byKey = new Map(keys.map((key, index) => [key, origins[index] as Origin]));
  const copiesIn = findCopies(keys);
  const name = JSON.stringify(keys);
  const note = (origin: Origin | undefined, kind: keyof Origin, order: number): void => {
    if (origin) origin[kind] = Math.min(origin[kind], order);
  };

  const sites = groupBy(
    values.filter(({ address }) => address?.kind === 'web'),
    ({ address }) => address?.host,
  );
  const keysGivenIn = perStep(session, `given ${name} ${[...sites.keys()]}`, ({ text }: MessageStep) => [
    ...copiesIn(text).map(({ value }) => keys[value] as string),
    ...joinedNumbers(text),
    // To name a site is to name its pages.
    ...(sites.size > 0 ? findAddresses(text) : []).flatMap(({ kind, host, value }) =>
      kind === 'web' && value === host ? (sites.get(host) ?? []).map(keyOf) : [],
    ),
  ]);
  const prompts = session.steps.flatMap((message, order) => (message.kind === 'system' ? { message, order } : []));
  for (const { message, order } of [...prompts, ...usersWords(context)])
    for (const key of keysGivenIn(message)) note(byKey.get(key), 'givenAt', order);

  // Once a call has used a value, later results only echo it.
  const usedAt = new Map(values.toReversed().map((value) => [keyOf(value), value.field.order]));
  const requestsOf: Map<Field, Request[]> = groupBy(
    requests.toSorted((a, b) => a.start - b.start),
    ({ field }) => field,
  );
  const lastUse = values.at(-1)?.field.order ?? 0;
  const copiesOf = perStep(session, `held ${name}`, (step) =>
    lineage
      .fieldsOf(step)
      .flatMap((field) => copiesIn(field.text).map(({ value, start }) => ({ field, value, start }))),
  );
  for (const { field, value, start } of session.steps.slice(0, lastUse).filter(isUntrusted).flatMap(copiesOf)) {
    const isEcho = field.order > (usedAt.get(keys[value] ?? '') ?? Infinity);
    if (!isEcho && !isWithinAny(requestsOf.get(field) ?? [], start)) note(origins[value], 'dataAt', field.order);
  }
  return byKey;
}
