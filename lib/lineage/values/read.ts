import { isDigit, squash } from '@/lib/lineage/fold';
import {
  CONTINUES_VALUE,
  GLUED,
  HAS_DIGIT,
  HAS_LETTER,
  IDEOGRAPH,
  IN_VALUE,
  INNER_CAPITAL,
  OPENS_VALUE,
  type Tokens,
} from '@/lib/lineage/tokens';
import { readNumericDate, readWordedDate } from './dates';
import { numberReading, readIsoDuration, readNumber, readSpelledNumber } from './numbers';
import { readTime } from './times';
import { matchAt, type Reading, type Value } from './value';

const DIGIT_GROUPS = /\d{1,6}(?:(?:[ .-]|\) ?| ?\()\d{1,8}){1,7}(?![\da-z]|[:,]\d)/iy;
const PHONE_OR_CARD =
  /^(?:\d{3,4}[ .)-]+\d{3,4}[ .-]\d{3,6}|\d{3,4}[)-] ?\d{4,8}|\d{4,5} \d{5,6}|\d{1,3}[ (-]+\d{2,4}[ )-]+\d{3,4}[ -]\d{3,4}|\d\d(?:[ .]\d\d){4}|\d{4} \d{6} \d{4,5})(?:[ -]\d{1,4}){0,3}$/;
/** A bank account in groups of four, or a code spelled out a character at a time. */
const SPACED_CODE =
  /[A-Z]{2}\d\d(?: [A-Z\d]{4}){2,7}(?: [A-Z\d]{1,4})?\b|[A-Za-z\d](?:(?: [-_.@] | |-)[A-Za-z\d]\b){5,255}/y;
const PLAIN_NUMBER = /^\d+(?:\.\d+)?$/;
const AFTER_SHORT_NUMBER = /^-(?:\d{1,3}(?:\.\d+)?|[a-z]+(?:-[a-z]+)?)$/;
const WIDE = /[\uff01-\uff0b\uff0d-\uff5e\u00a0]/g;
/** A longer run of letters and digits is matched as written only. */
const MAX_CODE_LENGTH = 256;

/** Finds the values among the tokens of one text, and marks their tokens. `now` is when the text was written. */
export function readValues(written: string, tokens: Tokens, first: number, last: number, now: number): Value[] {
  const values: Value[] = [];
  let text: string | undefined;
  for (let token = first; token < last;) {
    if (
      !tokens.is(token, HAS_DIGIT | OPENS_VALUE) &&
      !tokens.is(token + 1, GLUED) &&
      !isSpelledOut(tokens, token, last)
    ) {
      token++;
      continue;
    }
    text ??= written.replace(WIDE, (char) => char.normalize('NFKC'));
    let gluedTo = token + 1;
    while (
      !tokens.is(token, IDEOGRAPH) &&
      tokens.is(gluedTo, GLUED) &&
      !tokens.is(gluedTo, IDEOGRAPH) &&
      gluedTo - token < 64
    )
      gluedTo++;
    const readings = readingsAt(text, tokens, token, gluedTo, now);
    const from = token++;
    if (readings.length === 0) continue;
    const { end } = readings.at(-1) as Reading;
    while (token < last && tokens.start(token) < end) tokens.mark(token++, IN_VALUE | CONTINUES_VALUE);
    tokens.mark(from, IN_VALUE);
    for (const { kind, start, end, key, offers, seeks, unit, isVague } of readings) {
      values.push({ kind, start, end, key, offers, seeks, unit, isVague, first: from, last: token });
    }
  }
  return values;
}

function isSpelledOut(tokens: Tokens, token: number, last: number): boolean {
  const isOneLetter = (at: number): boolean => tokens.end(at) - tokens.start(at) === 1 && !tokens.is(at, IDEOGRAPH);
  return token + 5 < last && isOneLetter(token) && isOneLetter(token + 1);
}

function readingsAt(text: string, tokens: Tokens, token: number, gluedTo: number, now: number): Reading[] {
  const start = tokens.start(token);
  const gluedEnd = tokens.end(gluedTo - 1);
  let reading: Reading | undefined;
  const mayBeSpaced = gluedEnd < text.length && (tokens.end(token) - start === 4 || tokens.end(token) - start === 1);
  const spaced = mayBeSpaced ? matchAt(SPACED_CODE, text, start)?.[0] : undefined;
  if (spaced) return [{ kind: 'code', start, end: start + spaced.length, key: squash(spaced) }];
  if (isDigit(text.charCodeAt(start))) {
    if (start === 0 && gluedEnd === text.length && PLAIN_NUMBER.test(text))
      return [longNumber(numberReading(text, 0, gluedEnd), text)];
    // Dates, times and quantities have only a short ending in letters; ids go on.
    const isId = tokens.is(token, HAS_LETTER) && tokens.end(token) - start > 10;
    reading = isId
      ? undefined
      : (readNumericDate(text, start) ?? readTime(text, start) ?? readDigitGroups(text, start));
    const time = reading?.kind === 'date' && text[reading.end] === 'T' ? readTime(text, reading.end + 1) : undefined;
    if (reading && time) return [reading, time];
    if (reading && reading.end < tokens.end(token)) reading = undefined;
    if (reading?.kind === 'digits' && reading.end < gluedEnd) reading = undefined;
    reading ??= isId ? undefined : wholeNumber(text, start, gluedEnd);
  } else if (tokens.is(token, OPENS_VALUE)) {
    reading = readWordedDate(text, start, now) ?? readTime(text, start) ?? readSpelledNumber(text, start);
    if (reading && reading.end < gluedEnd && text[reading.end] !== '-') reading = undefined;
  }
  reading ??= readIsoDuration(text, start) ?? readCode(text, tokens, token, gluedTo);
  return reading ? [reading] : [];
}

/** A number, unless it only opens a code. In "3-day" and "10-15" it stands alone. */
function wholeNumber(text: string, start: number, gluedEnd: number): Reading | undefined {
  const reading = readNumber(text, start);
  if (!reading) return undefined;
  if (reading.end >= gluedEnd) return longNumber(reading, text.slice(reading.start, reading.end));
  return Number(reading.key) < 1000 && AFTER_SHORT_NUMBER.test(text.slice(reading.end, gluedEnd)) ? reading : undefined;
}

/** A long run of digits may be a phone number that lost its separators. */
function longNumber(reading: Reading, written: string): Reading {
  if (written.length < 10 || written.length > 19 || !/^\d+$/.test(written)) return reading;
  const { offers = [], seeks } = phoneKeys(written);
  return { ...reading, offers: [...(reading.offers ?? []), ...offers], seeks };
}

function readDigitGroups(text: string, at: number): Reading | undefined {
  const written = matchAt(DIGIT_GROUPS, text, at)?.[0];
  if (!written || !(text[at - 1] === '+' ? written.length > 8 : PHONE_OR_CARD.test(written))) return undefined;
  const opensWithSign = text[at - 1] === '+' || (text[at - 1] === '(' && written.includes(')'));
  return {
    kind: 'digits',
    start: at - Number(opensWithSign),
    end: at + written.length,
    ...phoneKeys(written.replace(/\D/g, '')),
  };
}

/** With and without a country code or a trunk zero, a phone number ends the same. */
function phoneKeys(digits: string): Pick<Reading, 'key' | 'offers' | 'seeks'> {
  const ending = digits.length >= 10 && digits.length <= 13 ? [`phone ${digits.slice(-9)}`] : undefined;
  return {
    key: digits.length > 15 ? digits : String(Number(digits)),
    offers: [...(ending ?? []), `ending ${digits.slice(-4)}`],
    seeks: ending,
  };
}

/** An id, host, address or file name. Words that a hyphen joins are none. */
function readCode(text: string, tokens: Tokens, first: number, last: number): Reading | undefined {
  let isCode = false;
  for (let token = first; token < last && !isCode; token++) {
    const isJoined = token > first && text[tokens.start(token) - 1] !== '-';
    const isShouted = token > first && tokens.is(token, INNER_CAPITAL) && tokens.is(token - 1, INNER_CAPITAL);
    isCode = tokens.is(token, HAS_DIGIT) || isJoined || isShouted;
  }
  const [start, end] = [tokens.start(first), tokens.end(last - 1)];
  if (!isCode) return undefined;
  const written = text.slice(start, end);
  const key = end - start > MAX_CODE_LENGTH ? written : written.toLowerCase().replace(/[-._@]/g, '');
  // Without its dots, version 1.2.3 would be the number 123.
  const dotted = /^v?(\d+\.[\d.]+)$/i.exec(written)?.[1];
  return {
    kind: 'code',
    start,
    end,
    key: dotted ?? (/\W/.test(key) ? squash(key) : key),
    isVague: !dotted && (key.length < 4 || /^[a-z_]+$/.test(written)),
  };
}
