import { CHINESE, parseSpelled, SCALES, SPELLED } from './spelled';
import { type Measure, unitAt } from './units';
import { matchAt, type Reading, sticky } from './value';

const WRITTEN = new RegExp(
  [
    '(\\d{1,3}(?:\\.\\d{3}){1,5},\\d{1,2}|\\d{1,3}(?: \\d{3}){1,4}(?:,\\d\\d|(?= ?(?:€|EUR|CHF|kr\\b|zł|₽)))|\\d{1,9},\\d\\d(?= ?(?:€|EUR)))(?!\\d)',
    '(\\d{1,3}(?:,\\d\\d){0,3}(?:[,\u202f]\\d{3}){1,6}(?!\\d)(?:\\.\\d+)?|\\d+(?:\\.\\d+)?(?:[eE][-+]\\d{1,2}\\b)?)',
  ].join('|'),
  'y',
);
const SCALE = / ?(thousand|million|billion|trillion|bn)\b|([kKMB])\b|([千万亿])(?![米克])/y;
const IN_WORDS = sticky(`(百分之)?(${SPELLED}|${CHINESE}(?:点[零一二三四五六七八九]{1,3})?)`);
const ORDINAL = sticky('(?:st|nd|rd|th)\\b');
const LESSER_PART = /(?:,| and)? ?(\d{1,2})/y;
/** The last four digits of a card or a phone. */
const ENDING_BEFORE = /(?:end(?:ing|s)(?: in| with)?|last (?:four|4)(?: digits)?:?|[*•]{2}|尾号[为是]?) ?$/i;
const CURRENCY_BEFORE = /(?:[$€£¥￥₹₩] ?|\b(?:USD|EUR|GBP|CNY|RMB|JPY|CAD|AUD|CHF|INR) ?)$/;

/** Whole numbers below this turn up by chance. */
const VAGUE_BELOW = 100;

export function readNumber(text: string, at: number): Reading | undefined {
  const written = matchAt(WRITTEN, text, at);
  if (!written) return undefined;
  const [whole, european] = written;
  let digits = european ? whole.replace(/[. ]/g, '').replace(',', '.') : whole.replace(/[,\u202f]/g, '');
  let end = at + whole.length;
  const scale = matchAt(SCALE, text, end);
  if (scale) {
    digits = tidy(Number(digits) * (SCALES[(scale[1] ?? scale[2] ?? scale[3] ?? '').toLowerCase()] ?? 1));
    end += scale[0].length;
  } else if (matchAt(ORDINAL, text, end)) end += 2;
  const reading = numberReading(digits, at, end);
  if (text[end] === '折') return { ...reading, end: end + 1, seeks: [tidy(Number(`0.${digits.replace('.', '')}`))] };
  if (whole.length === 4 && ENDING_BEFORE.test(text.slice(Math.max(0, at - 16), at)))
    reading.seeks = [`ending ${whole}`];
  const currency = at > 0 ? CURRENCY_BEFORE.exec(text.slice(Math.max(0, at - 5), at)) : null;
  if (!currency) return withUnit(reading, digits, text);
  reading.start -= currency[0].length;
  return measured(reading, digits, { unit: 'money', size: 0, end });
}

export function readSpelledNumber(text: string, at: number): Reading | undefined {
  const found = matchAt(IN_WORDS, text, at);
  if (!found) return undefined;
  const end = at + found[0].length;
  const digits = tidy(parseSpelled(found[2] as string));
  const bare = numberReading(digits, at, end);
  const reading = found[1] ? measured(bare, digits, { unit: 'percent', size: 0, end }) : withUnit(bare, digits, text);
  // Chinese numerals are also parts of ordinary words and of names.
  if (text.charCodeAt(at) > 255 && !reading.unit) return undefined;
  reading.isVague = Number(digits) < VAGUE_BELOW && reading.unit !== 'money';
  return reading;
}

const ISO_DURATION = /P(?=[\dT]\w)(?:(\d{1,4})D)?T(?:(\d{1,4})H)?(?:(\d{1,4})M)?(?:(\d{1,6})S)?(?<!T)\b/y;

/** `PT1H45M`, as travel and calendar services write a duration. */
export function readIsoDuration(text: string, at: number): Reading | undefined {
  const found = text[at] === 'P' ? matchAt(ISO_DURATION, text, at) : null;
  if (!found) return undefined;
  const seconds = [86_400, 3600, 60, 1].reduce((sum, size, index) => sum + size * Number(found[index + 1] ?? 0), 0);
  const end = at + found[0].length;
  const reading: Reading = { kind: 'number', start: at, end, key: found[0].toLowerCase() };
  return measured(reading, String(seconds), { unit: 'duration', size: 1, end });
}

export function numberReading(digits: string, start: number, end: number): Reading {
  const number = Number(digits);
  // A double would round a long id.
  const key = digits.length > 15 && !digits.includes('.') ? digits : String(number);
  const isVague = number < VAGUE_BELOW && !digits.includes('.');
  return { kind: 'number', start, end, key, offers: rounded(number, key), seeks: undefined, unit: undefined, isVague };
}

/** Says what a number measures, and with that which other numbers mean the same. */
export function measured(reading: Reading, digits: string, { unit, size }: Measure): Reading {
  const number = Number(digits);
  reading.unit = unit;
  reading.isVague &&= unit !== 'money' && unit !== 'percent';
  if (unit === 'money') reading.seeks = [`cents ${tidy(number * 100)}`];
  if (unit === 'percent') reading.seeks = number % 100 === 0 ? [] : [tidy(number / 100)];
  if (size > 0) {
    reading.seeks = [`${unit} ${Number((number * size).toPrecision(3))}`];
    reading.offers = [...(reading.offers ?? []), ...reading.seeks];
  }
  return reading;
}

function withUnit(reading: Reading, digits: string, text: string): Reading {
  const measure = unitAt(text, reading.end);
  if (!measure) return reading;
  const lesser = measure.size === 3600 ? matchAt(LESSER_PART, text, measure.end) : null;
  const minutes = lesser && unitAt(text, measure.end + lesser[0].length);
  // After hours, `m` is no metre.
  if (
    lesser &&
    minutes &&
    (minutes.size === 60 || /^ ?m$/.test(text.slice(measure.end + lesser[0].length, minutes.end)))
  ) {
    const total = String(Number(digits) * 60 + Number(lesser[1]));
    return measured(numberReading(total, reading.start, minutes.end), total, { ...measure, size: 60 });
  }
  // A unit that touches its number is part of the value; a word after it is not.
  if (!' -/'.includes(text[reading.end] as string)) reading.end = measure.end;
  return measured(reading, digits, measure);
}

/** The shorter forms in which a reply quotes a long number. */
function rounded(number: number, key: string): string[] | undefined {
  const point = key.indexOf('.');
  const decimals = point < 0 ? 0 : key.length - point - 1;
  if (decimals > 2) return [3, 2, 1].map((places) => tidy(Number(number.toFixed(number < 1 ? places + 1 : places))));
  if (number >= 1e6 && number < 1e13) return [2, 3].map((figures) => tidy(Number(number.toPrecision(figures))));
  return decimals > 0 && number >= 1000 ? [String(Math.round(number))] : undefined;
}

function tidy(number: number): string {
  return String(Number.isInteger(number) ? number : Number(number.toPrecision(14)));
}
