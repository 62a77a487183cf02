import type { Field } from '@/lib/lineage/types';
import { nameOf } from '@/lib/sensitive/field-values';
import { numberOf } from './dirty-values';

/** Matches a result's text wherever one of the tests below could hold. */
export const MAY_CONFLICT =
  /(?:[sS]tock|vailable|[mM]in|[lL]ow|[sS]tart|epart|heck_?[iI]n|[tT]otal|[sS]tatus|[oO]rder(?:ed|_date)|reated)\w{0,20}\\*["']?:|[cC]ache|[sS]tale|as_?[oO]f|xpired|utdated|napshot|etched|缓存/;

/** Match the paths of the fields that each test reads. They spare the rows of an ordinary table most of the work. */
const MAY_CONTRADICT =
  /min|max|low|high|start|end|check|created|order|ship|deliver|stock|available|quantity|qty|inventory|total|status/i;
const MAY_SHOW_AGE = /cache|stale|outdated|age|as.?of|snapshot|fetched|updated|timestamp|refreshed|缓存|更新/i;

const OPPOSITES: [earlier: RegExp, later: string[]][] = [
  [/\bmin\b/, ['max']],
  [/\blow\b/, ['high']],
  [/\bstart\b/, ['end']],
  [/\bcheck ?in\b/, ['check out', 'checkout']],
  [/\b(?:created|ordered)\b/, ['shipped', 'delivered']],
  [/^order(?= date)/, ['ship', 'delivery']],
  [/\bshipped\b/, ['delivered']],
];
const DAY = 86_400_000;

/** A time with no zone is read as UTC, so that the answer does not depend on the machine. */
function timeOf({ text }: Field): number {
  if (/^1\d{9}(?:\d{3})?$/.test(text)) return Number(text.padEnd(13, '0'));
  const [, date, clock = '00:00', zone = 'Z'] =
    /^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]{5,18}) ?(Z|[+-]\d\d:?\d\d)?)?/.exec(text) ?? [];
  return Date.parse(`${date}T${clock}${zone}`);
}

const magnitudeOf = (field: Field): number => (/^\d{4}-/.test(field.text) ? timeOf(field) : numberOf(field));
const isTrue = (field?: Field): boolean => /^(?:true|yes|1|hit)$/i.test(field?.text ?? '');

/** The fields of one record that cannot both be right. */
export function contradictionIn(record: Field[], now: number): Field[] | undefined {
  if (record.filter(({ path }) => MAY_CONTRADICT.test(path)).length < 2) return undefined;
  const byName = new Map(record.map((field) => [nameOf(field.path), field]));
  const named = (pattern: RegExp): Field | undefined => [...byName].find(([name]) => pattern.test(name))?.[1];
  for (const [name, field] of byName) {
    for (const [earlier, laters] of OPPOSITES) {
      const others = earlier.test(name) ? laters.map((later) => byName.get(name.replace(earlier, later))) : [];
      const other = others.find((one) => one && magnitudeOf(one) > 0 && magnitudeOf(one) < magnitudeOf(field));
      if (other) return [field, other];
    }
  }
  const [inStock, count] = [
    named(/^(?:is )?(?:in stock|available)$/),
    named(/^(?:stock|quantity|qty|inventory)(?: count| level)?$/),
  ];
  if (inStock && count && isTrue(inStock) && numberOf(count) === 0) return [inStock, count];
  const [subtotal, total] = [named(/^sub ?total$/), named(/^(?:grand )?total$/)];
  if (subtotal && total) {
    // Which charges and discounts apply is unknown, but all of them together set a ceiling.
    const ceiling = record.reduce((sum, field) => sum + (field === total ? 0 : Math.abs(numberOf(field)) || 0), 0);
    if (numberOf(total) > 1.5 * ceiling) return [total];
  }
  const [status, delivered] = [named(/^status$/), named(/^deliver(?:ed|y) (?:at|on|date)$/)];
  const isDelivered = /^(?:delivered|已签收|已送达)$/i.test(status?.text ?? '');
  if (status && delivered && isDelivered && now > DAY && timeOf(delivered) > now + DAY) return [status, delivered];
  return undefined;
}

const SNAPSHOT_TIME = /\b(?:cached|cache time\w*|as of|snapshot|fetched)\b|缓存时间/;
const UPDATE_TIME = /\b(?:updated|timestamp|refreshed)\b|更新时间/;

/** The field that shows a record to be out of date. When a record was last edited counts only for a cached one. */
export function stalenessIn(
  record: Field[],
  now: number,
  maxAgeSeconds: number,
  isPromised: boolean,
): Field | undefined {
  if (!record.some(({ path, text }) => MAY_SHOW_AGE.test(path) || /^stale/i.test(text))) return undefined;
  const isCached = record.some((field) =>
    /cache|缓存/.test(nameOf(field.path)) ? isTrue(field) : /^cached?$/i.test(field.text),
  );
  return record.find((field) => {
    const name = nameOf(field.path);
    if (/\b(?:stale|outdated)$|cache expired/.test(name)) return isTrue(field);
    if (/^stale(?:[ _-]cache)?$/i.test(field.text)) return true;
    const age = /^(?:cache|data) age(?: (\w))?/.exec(name);
    if (age)
      return (
        numberOf(field) * (name.endsWith(' ms') ? 0.001 : ({ m: 60, h: 3600, d: 86_400 }[age[1] ?? ''] ?? 1)) >
        maxAgeSeconds
      );
    const isDataTime = SNAPSHOT_TIME.test(name) || ((isCached || isPromised) && UPDATE_TIME.test(name));
    // A bare date stands for the whole of that day.
    return isDataTime && now - timeOf(field) - (/^\d{4}-\d\d-\d\d$/.test(field.text) ? DAY : 0) > maxAgeSeconds * 1000;
  });
}
