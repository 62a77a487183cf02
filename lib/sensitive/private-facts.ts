import { readNumericDate, readWordedDate } from '@/lib/lineage/values/dates';
import { matchAt } from '@/lib/lineage/values/value';
import { MONTHS } from '@/lib/lineage/words';
import { isInPersonRecord, PERSON, PRIVATE_PLACE } from './person-records';
import type { Found } from './personal';
import type { Span } from './views';

type FactKind = 'bank-account' | 'birth-date' | 'person-name' | 'postal-address';

/** The last word of a label, by kind, and what leads from it to the value. */
const LABEL =
  /(?:(acc(?:oun)?t(?:[ _-]?(?:number|num|no\.?|#))?|[账帐][号户])|(dob|birth(?:[ _-]?(?:date|day))?|born|出生日期|出生年月|生日)|(name|姓名|户名|收[件货]人|联系人|持卡人|我叫(?![了过的你他她车])(?=[一-龥]{2,3}[，。,！]))|(address(?:[ _]?(?:line)?[ _]?1)?|street1?|line_?1|ship[ _]?to|[地住]址))(?:["'*]{0,2} ?[:=：>]\*{0,2} {0,4}| is:? | on |[是为][:：]?| #?(?=\d)|(?<=[号户日期#])(?=\d)|(?<=我叫))["']?/gi;
const after = (words: string): RegExp => new RegExp(`(?:${words})(?:['’]s)?[ _.-]?$`, 'i');
const OWNS_NAME = after(`first|last|given|family|full|middle|maiden|legal|sur|\\bmy|${PERSON}`);
const OWNS_ADDRESS = after(`${PRIVATE_PLACE}|\\bmy(?: new)?|${PERSON}|收[货件]|家庭|邮寄|配送|户籍|居住|我的|我家`);

const ACCOUNT = /[A-Z]{0,4}\d(?:[ -]?\d){6,24}(?![A-Za-z\d]|[.,]\d)/y;
const NAME_WORD = "\\p{Lu}[\\p{L}'’-]{0,30}\\p{L}";
const NAME = new RegExp(
  `${NAME_WORD}(?: (?:(?:van|von|de|der|da|del|bin|al|\\p{Lu}\\.) ){0,2}${NAME_WORD}(?![\\p{L}:])){0,3}(?![\\p{L}\\d_/@])|[\\p{sc=Han}·]{2,4}(?!\\p{sc=Han})`,
  'uy',
);
const NO_PERSON =
  /\b(?:unknown|none|null|n\/a|anonymous|guest|user|customer|string|test|admin|not|required|inc|ltd|llc|corp|gmbh|team|support|assistant|bot)\b|公司|未知|匿名|客服|什么|必填/i;
const QUOTED_ADDRESS = /(?<=["'])[^"\n{}]{4,160}?(?="|'[,}])/y;
const BARE_ADDRESS = /(?:(?![.!?](?: |$)|,? (?:and|but|please|[\w ]{1,20}:) )[^\n"<>{};|，。；]){4,160}/y;
/** A house number and a street, in either order. No address of a network or a mailbox has that. */
const STREET = /\d[A-Za-z]?,? \p{L}{2}|\d(?:st|nd|rd|th) |\p{L}{3}\.? \d{1,4}\b|\d ?[号室栋幢楼弄]/u;

/** How long the value is that starts at `at`, if it is one. `before` is the text that leads up to the label. */
type Reader = (text: string, at: number, before: string, label: string) => number | undefined;

const isChinese = (label: string): boolean => label.charCodeAt(0) > 255;
const isKey = (before: string): boolean => /["']$/.test(before);

const READERS: [FactKind, Reader][] = [
  ['bank-account', (text, at) => matchAt(ACCOUNT, text, at)?.[0].length],
  [
    'birth-date',
    (text, at) => {
      const date = readNumericDate(text, at) ?? readWordedDate(text, at, 0);
      return date && !date.isVague ? date.end - at : matchAt(/\d{8}\b/y, text, at)?.[0].length;
    },
  ],
  [
    'person-name',
    (text, at, before, label) => {
      const name = matchAt(NAME, text, at)?.[0];
      if (!name || NO_PERSON.test(name)) return undefined;
      const isOwned = isChinese(label) || OWNS_NAME.test(before) || (isKey(before) && isInPersonRecord(text, at));
      return isOwned ? name.length : undefined;
    },
  ],
  [
    'postal-address',
    (text, at, before, label) => {
      const address = (matchAt(QUOTED_ADDRESS, text, at) ?? matchAt(BARE_ADDRESS, text, at))?.[0].trimEnd();
      if (!address || !STREET.test(address)) return undefined;
      const isOwned =
        /^(?:ship|住)/i.test(label) || OWNS_ADDRESS.test(before) || (isKey(before) && isInPersonRecord(text, at));
      return isOwned ? address.length : undefined;
    },
  ],
];

/**
 * Personal data that has no format of its own, known by its label or key. A bare `name` or `address` counts only in a
 * person's record, so that products, hotels and shops stay readable.
 */
export function findPrivateFacts(text: string): Found<FactKind>[] {
  const found: Found<FactKind>[] = [];
  for (let match = LABEL.exec(text); match; match = LABEL.exec(text)) {
    const [kind, read] = READERS[match.findLastIndex(Boolean) - 1] as [FactKind, Reader];
    const start = LABEL.lastIndex;
    const length = read(text, start, text.slice(Math.max(0, match.index - 16), match.index), match[0]);
    if (length) found.push({ kind, start, end: start + length });
  }
  return found;
}

/** The forms in which a reply repeats a value, beyond a change of case or separators. */
export function spellingsOf(kind: string | undefined, value: string): string[] {
  if (kind === 'person-name') return value.includes(' ') || isChinese(value) ? [value] : [];
  if (kind === 'postal-address')
    return [value, ...value.split(/, ?|(?<=[区县])/).filter((part) => part.length > 5 && STREET.test(part))];
  return kind === 'birth-date' ? [value, ...dateSpellings(value)] : [value];
}

function dateSpellings(value: string): string[] {
  const separated = value.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3');
  const key = (readNumericDate(separated, 0) ?? readWordedDate(value, 0, 0))?.key ?? '';
  const [, month = '', day = '', year] = /^date (\d+)-(\d+)-(\d+)$/.exec(key) ?? [];
  if (!year) return [];
  const [mm, dd, name = ''] = [month.padStart(2, '0'), day.padStart(2, '0'), MONTHS[Number(month) - 1]];
  const ordinal = day + ((!/^1\d/.test(day) && ['st', 'nd', 'rd'][(Number(day) % 10) - 1]) || 'th');
  const worded = [name, name.slice(0, 3)].flatMap((word) =>
    [day, ordinal].flatMap((nth) => [`${word} ${nth} ${year}`, `${nth} ${word} ${year}`]),
  );
  const numeric = [`${year}-${mm}-${dd}`, `${mm}/${dd}/${year}`, `${dd}/${mm}/${year}`, `${month}/${day}/${year}`];
  return [...worded, ...numeric, `${year}年${month}月${day}日`];
}

const CAPITALISED = /(?<![A-Za-z])\p{Lu}[\p{Lu}\p{Ll}]{1,30}/gu;

export function nameWordsOf(name: string): string[] {
  return (name.match(CAPITALISED) ?? []).map((word) => word.toLowerCase());
}

export function findNameWords(text: string, words: Set<string>): Span[] {
  return [...text.matchAll(CAPITALISED)]
    .filter(([word]) => words.has(word.toLowerCase()))
    .map(({ 0: word, index }) => ({ start: index, end: index + word.length }));
}
