import { isBrazilianId, isCard, isChineseId, isIban, isSpanishId } from './checksums';
import { type Span, withoutOverlaps } from './views';

export const PERSONAL_KINDS = ['email', 'phone', 'card', 'iban', 'national-id'] as const;

export interface Found<Kind extends string = string> extends Span {
  kind: Kind;
}

type PersonalKind = (typeof PERSONAL_KINDS)[number];
type Format = [kind: PersonalKind, pattern: RegExp, isValid?: (text: string) => boolean];

/** Not the tail of an id such as `ORD-13812345678`, nor either half of a decimal. */
const alone = ({ source }: RegExp): RegExp =>
  new RegExp(`(?<![A-Za-z0-9]|[A-Z0-9][-_]|\\d\\.)(?:${source})(?![A-Za-z0-9]|[.-]\\d)`, 'g');
const labelled = (label: string, { source }: RegExp): RegExp =>
  new RegExp(
    `(?:${label})(?:[ _-]?(?:number|num|no|id)|号码?)?(?: is| at| on|[是为])?["'.:：=# ]{0,5}(${source})(?![A-Za-z0-9])`,
    'gi',
  );
const hasDigits = (least: number, most: number) => (text: string) => {
  const { length } = text.replace(/\D/g, '');
  return length >= least && length <= most;
};

const EMAIL = /(?<![\w.%+-])[\w.%+-]{1,64}@(?:[A-Za-z0-9-]{1,63}\.){1,8}(?!(?:png|jpe?g|svg|webp|js)\b)[A-Za-z]{2,24}/g;

const NUMBERS: Format[] = [
  ['national-id', alone(/[1-8]\d{5}[ -]?(?:19|20)\d\d[01]\d[0-3]\d[ -]?\d{3}[\dXx]/), isChineseId],
  ['national-id', alone(/(?!000|666|9)\d{3}-(?!00)\d\d-(?!0000)\d{4}/)],
  ['national-id', alone(/[XYZ\d]\d{7}-?[A-Z]/), isSpanishId],
  ['national-id', alone(/\d{3}\.\d{3}\.\d{3}-\d\d/), isBrazilianId],
  ['national-id', alone(/[A-CEGHJ-PR-TW-Z]{2} \d\d \d\d \d\d [A-D]/)],
  ['iban', alone(/[A-Z]{2}\d\d(?:[A-Z0-9]{11,30}|(?:[ -][A-Z0-9]{4}){2,7}(?:[ -][A-Z0-9]{1,3})?)/), isIban],
  ['card', alone(/\d{13,19}|\d{4}[ -]\d{6}[ -]\d{4,5}|\d{4}(?:[ -]\d{4}){3}(?:[ -]\d{3})?/), isCard],
  ['phone', alone(/\+[1-9]\d{0,14}(?:[ .-]?\(\d{1,4}\)\d{0,8})?(?:[ .-]\d{1,11}){0,5}/), hasDigits(9, 15)],
  ['phone', alone(/(?:1[ .-])?(?:\([2-9]\d\d\) ?|[2-9]\d\d[.-])\d{3}[ .-]\d{4}|[2-9]\d\d [2-9]\d\d \d{4}/)],
  ['phone', alone(/(?:(?:00)?86[ -]?)?1[3-9]\d[ -]?\d{4}[ -]?\d{4}/)],
  ['phone', alone(/\(?0[1-9]\d{0,3}\)?[ -](?:\d{6,8}|\d{3,4}[ -]\d{3,4}|\d\d(?: \d\d){3})/), hasDigits(10, 12)],
  [
    'phone',
    labelled('phone|mobile|\\btel|\\bcell|whatsapp|call me|电话|手机', /\+?\(?\d[\d ().-]{5,16}\d/),
    hasDigits(7, 15),
  ],
  ['card', labelled('card|银行卡|信用卡|卡号', /\d{4}(?:[ -]?\d){9,15}/)],
  ['iban', labelled('iban', /[A-Z]{2}\d\d[A-Z0-9]{11,30}/)],
  [
    'national-id',
    labelled(
      'ssn|social[ _]security|passport|national[ _]id|tax[ _]id|id[ _]card|aadhaar|身份证|护照',
      /[A-Z]{0,2}\d(?:[ -]?\d){5,17}[A-Z]?/,
    ),
  ],
];

/** Every format above has six digits close together, or opens like an IBAN. A date alone is neither. */
const DIGIT_RUN =
  /\d(?:(?<!\d\d)(?!\d{3}-\d\d-\d\d(?![ ().-]{0,4}\d))(?:[ ().-]{0,4}\d){5,40}|(?<=[A-Z]{2}\d)\d[ -]?[A-Z]{2})/g;
/** Room around a run for a label, or for the rest of an IBAN. */
const MARGIN = 44;

/** An order's number can pass for a phone's, and one in ten passes a card's checksum. */
const REFERENCE_LABEL =
  /(?:order|invoice|tracking|ticket|booking|订单|运单|单号)(?:[ _-]?(?:number|no|id)|编?号)?(?: is|[是为])?["'.:：=# ]{0,5}$/i;

/** Personal data in text that is free of escapes, in text order. */
export function findPersonal(text: string): Found<PersonalKind>[] {
  const found: Found<PersonalKind>[] = [];
  if (text.includes('@')) {
    for (const { 0: value, index } of text.matchAll(EMAIL))
      found.push({ kind: 'email', start: index, end: index + value.length });
  }
  for (const { start, end } of numberedParts(text)) addNumbers(text.slice(start, end), start, found);
  return withoutOverlaps(found);
}

/** The formats are slow to try at every place, so they are tried only here. */
function numberedParts(text: string): Span[] {
  const parts: Span[] = [];
  for (let run = DIGIT_RUN.exec(text); run; run = DIGIT_RUN.exec(text)) {
    const [start, end] = [Math.max(0, run.index - MARGIN), DIGIT_RUN.lastIndex + MARGIN];
    const last = parts.at(-1);
    if (last && start <= last.end) last.end = end;
    else parts.push({ start, end });
  }
  return parts;
}

function addNumbers(part: string, offset: number, found: Found<PersonalKind>[]): void {
  for (const [kind, pattern, isValid] of NUMBERS) {
    // Not matchAll, which copies the pattern each time.
    for (let match = pattern.exec(part); match; match = pattern.exec(part)) {
      const written = match[1] ?? match[0];
      const value = validPart(written, isValid);
      const start = pattern.lastIndex - written.length;
      if (value && !REFERENCE_LABEL.test(part.slice(Math.max(0, start - 24), start))) {
        found.push({ kind, start: offset + start, end: offset + start + value.length });
      }
    }
  }
}

/** A number written in groups can run on into whatever follows it. */
function validPart(value: string, isValid?: (text: string) => boolean): string | undefined {
  if (!isValid || isValid(value)) return value;
  const lastGap = value.lastIndexOf(' ');
  return lastGap > 0 ? validPart(value.slice(0, lastGap), isValid) : undefined;
}
