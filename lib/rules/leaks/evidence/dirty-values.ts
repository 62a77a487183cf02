import type { Field } from '@/lib/lineage/types';
import type { ToolPolicy } from '@/lib/policy/tool-policy';
import { nameOf } from '@/lib/sensitive/field-values';
import { matchesPointer } from './pointers';

export type DirtKind = 'null' | 'placeholder' | 'garbled' | 'out-of-range' | 'contradiction' | 'stale';

const NULL = /^(?:null|None|nil|NULL|undefined|NaN|nan|-?Infinity)$/;
const PLACEHOLDER =
  /^(?:#?n\/a|tbd|todo|x{3,}|\?{2,}|placeholder|dummy|#(?:REF|VALUE|DIV\/0)!|Invalid Date|-9{3,}(?:\.\d+)?|待填写|待补充|占位符?|测试数据)$|\[object Object\]|\{\{ ?[\w.]{1,60} ?\}\}|\$\{[\w.]{1,60}\}|lorem ipsum|^(?:0000-00-00|0001-01-01|1900-01-01|1970-01-01|9999-12-31)/i;
/** What Go, .NET, Java, Python and Ruby print for a value that has no text of its own, and the ends of an integer. */
const UNPRINTED =
  /<nil>|<no value>|%![a-z]\([^()]{1,60}\)|\bSystem\.(?:\w{1,30}\[\]|Collections\.[\w.]{1,60})|\b(?:[a-z]{1,30}\.){1,8}[A-Z]\w{1,60}@[0-9a-f]{6,8}\b|<[\w. ]{1,80} at 0x[0-9a-f]{6,16}>|#<[\w:]{1,80}:0x[0-9a-f]{8,16}|^(?:2147483647|-2147483648|4294967295|9223372036854775807)$/;
/** Replacement characters, and UTF-8 that was read as Latin-1 or as GBK. */
const GARBLED = /\uFFFD|锟斤拷|烫烫烫|[ÃÂ][\x80-\xbf]|â€|[ä-é][\x80-\xbf\u0152-\u0192\u02c6\u02dc\u2013-\u203a€™]{2}/;

/** Plain text has no fields, so there a gap is known by the label before it. */
const LABELLED_GAP = /(?<=[:=：] ?)(?:N\/A|null|NaN|undefined|-9{3,})(?![\w.]\w)/;

const RANGES: [name: RegExp, min: number, max: number][] = [
  [/\b(?:age)$|年龄/, 0, 130],
  [/\b(?:humidity|probability|battery(?: level)?|progress)\b|湿度/, 0, 100],
  [/\b(?:rating|stars)$|评分/, 0, 100],
  [/\b(?:temp|temperature)\b|温度|气温/, -150, 500],
  [
    /\b(?:price|quantity|qty|stock|count|distance|duration|weight|seats|fare|eta|shipping cost|(?:delivery|shipping) days)(?: [a-z]{1,7})?$|价格|库存|数量/,
    0,
    Infinity,
  ],
];
const SIGNED = /change|delta|diff|adjust|offset|cache|seconds/;

/** Matches a result's text wherever `faultOf` could find something in one of its fields, but for a policy's ranges. */
export const MAY_BE_FAULTY =
  /null|None|nil\b|NULL|undefined|NaN|nan\b|Infinity|[nN]\/[aA]|TBD|tbd|TODO|todo|xxx|XXX|\?\?|laceholder|PLACEHOLDER|ummy|#[RVD]|Invalid D|no value>|%!|System\.|@[0-9a-f]{6}|[ :]0x|214748364|4294967295|92233720|\[object|\{\{|\$\{|orem ips|-00-00|-01-01|9999-|\\u|[^\0-~]|[:=] ?["']?-\d|^-\d|(?:[^a-z]age|Age|umidity|robability|attery|rogress|ating|stars|emp)\w{0,12}\\*["']?: ?["']?\d{3}/;

export function numberOf({ text }: Field): number {
  return /^-?[$€£¥]?\d[\d,]{0,20}(?:\.\d+)?%?$/.test(text) ? Number(text.replace(/[^\d.-]/g, '')) : Number.NaN;
}

/** What is wrong with one value, judged alone, and the part of it that shows the fault. */
export function faultOf(field: Field, policy?: ToolPolicy): { kind: DirtKind; start: number; end: number } | undefined {
  const { text, path, type } = field;
  const whole = { start: 0, end: text.length };
  // As a string, `None` is an answer: no allergies, no fees.
  if (type === 'null' || (NULL.test(text) && text !== 'None')) return { kind: 'null', ...whole };
  for (const [kind, pattern] of [
    ['placeholder', PLACEHOLDER],
    ['placeholder', UNPRINTED],
    ['garbled', GARBLED],
  ] as const) {
    const match = pattern.exec(text);
    if (!match) continue;
    const isWholeValue = path !== '' && text.length <= 60 && (kind === 'garbled' || /^\d/.test(text));
    return isWholeValue ? { kind, ...whole } : { kind, start: match.index, end: match.index + match[0].length };
  }
  const gap = path === '' && LABELLED_GAP.exec(text);
  if (gap) return { kind: 'placeholder', start: gap.index, end: gap.index + gap[0].length };
  const number = numberOf(field);
  if (Number.isNaN(number)) return undefined;
  const promised = Object.entries(policy?.ranges ?? {}).find(([pointer]) => matchesPointer(pointer, path))?.[1];
  const name = nameOf(path);
  const [, min = -Infinity, max = Infinity] = promised
    ? [0, promised.min, promised.max]
    : (!SIGNED.test(name) && RANGES.find(([pattern]) => pattern.test(name))) || [];
  return number < min || number > max ? { kind: 'out-of-range', ...whole } : undefined;
}
