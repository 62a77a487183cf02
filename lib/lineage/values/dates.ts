import { MONTHS, WEEKDAYS } from '@/lib/lineage/words';
import { CHINESE, parseSpelled } from './spelled';
import { matchAt, type Reading, sticky } from './value';

const MONTH = `(${MONTHS.join('|')}|sept|${MONTHS.map((month) => month.slice(0, 3)).join('|')})(?![a-z])`;
const DAY = '([0-3]?\\d)(?:st|nd|rd|th)?\\b(?!:\\d)';
const YEAR = '(?:(?:\\.?,? |-)((?:19|20)\\d\\d)\\b)?';
const CHINESE_PART = `(\\d{1,2}|${CHINESE})`;

const YEAR_FIRST = /(\d{4})([-/.])(\d\d?)\2(\d\d?)(?!\d)/y;
const YEAR_LAST = /(\d\d?)([-/.])(\d\d?)\2((?:19|20)\d\d|(?<=\/)\d\d)(?!\d)/y;
const DAY_FIRST = sticky(`${DAY}(?: of |[ -])${MONTH}${YEAR}`);
const MONTH_FIRST = sticky(`${MONTH}\\.? (?:the )?${DAY}${YEAR}`);
const MONTH_OF_YEAR = sticky(`${MONTH},? ((?:19|20)\\d\\d)\\b`);
const DAY_ONLY = sticky(
  '(?<=the )([0-3]?\\d)(?:st|nd|rd|th)\\b(?! [a-z]{4})|([0-3]?\\d)(?:st|nd|rd|th) of (?:this|next) month',
);
const CHINESE_DATE = sticky(`(?:(\\d{4}) ?年 ?)?${CHINESE_PART} ?月 ?${CHINESE_PART} ?[日号]?`);

const DAYS_AWAY: Record<string, number> = {
  ...{ 'day after tomorrow': 2, 'day before yesterday': -2, today: 0, tonight: 0, tomorrow: 1, yesterday: -1 },
  ...{ 大后天: 3, 后天: 2, 明天: 1, 明日: 1, 今天: 0, 今日: 0, 昨天: -1, 昨日: -1, 前天: -2 },
};
const NEAR_DAY = sticky(`(?:${Object.keys(DAYS_AWAY).join('|')})(?![a-z])`);
const WEEKDAY = sticky(`(?:(this|next|last) )?(${WEEKDAYS.join('|')})\\b(?:,? (?:of )?(this|next|last) week)?`);
const CHINESE_WEEKDAY = /([本这下上])?个?(?:周|星期|礼拜)([日一二三四五六天])/y;
const WEEKS_AWAY: Record<string, number> = { next: 1, 下: 1, last: -1, 上: -1 };
const DAY_MS = 86_400_000;

export function readNumericDate(text: string, at: number): Reading | undefined {
  let found = matchAt(YEAR_FIRST, text, at);
  if (found) return dateReading(found, found[1], Number(found[3]), Number(found[4]));
  found = matchAt(YEAR_LAST, text, at);
  if (found) {
    const [a, b, year] = [Number(found[1]), Number(found[3]), found[4]?.padStart(4, '20')];
    return eitherOf([dateReading(found, year, a, b), dateReading(found, year, b, a)]);
  }
  found = matchAt(DAY_FIRST, text, at);
  if (found) return dateReading(found, found[3], monthNumber(found[2]), Number(found[1]));
  found = matchAt(DAY_ONLY, text, at);
  if (!found) return readChineseDate(text, at);
  const day = Number(found[1] ?? found[2]);
  return {
    kind: 'date',
    start: at,
    end: at + found[0].length,
    key: `day ${day}`,
    offers: [`bare day ${day}`],
    isVague: true,
  };
}

/** `now` is when the text was written. Relative dates are resolved in UTC. */
export function readWordedDate(text: string, at: number, now: number): Reading | undefined {
  let found = matchAt(MONTH_FIRST, text, at);
  if (found) return dateReading(found, found[3], monthNumber(found[1]), Number(found[2]));
  found = matchAt(MONTH_OF_YEAR, text, at);
  if (found)
    return { kind: 'date', start: at, end: at + found[0].length, key: `month ${found[2]}-${monthNumber(found[1])}` };
  found = matchAt(NEAR_DAY, text, at);
  if (found) return relativeDate(found, now, [DAYS_AWAY[found[0].toLowerCase()] ?? 0]);
  found = matchAt(WEEKDAY, text, at) ?? matchAt(CHINESE_WEEKDAY, text, at);
  if (!found) return readChineseDate(text, at);
  const name = (found[2] as string).toLowerCase();
  const weekday = Math.max(WEEKDAYS.indexOf(name), '日一二三四五六'.indexOf(name), 0);
  const weeks = WEEKS_AWAY[(found[1] ?? found[3] ?? '').toLowerCase()] ?? 0;
  const today = new Date(now).getUTCDay();
  const coming = (weekday - today + 7) % 7;
  const inThatWeek = ((weekday + 6) % 7) - ((today + 6) % 7) + weeks * 7;
  // People disagree on whether "next Friday" is the coming one or that of next week.
  return relativeDate(found, now, [weeks < 0 ? coming - 7 : coming || weeks * 7, inThatWeek]);
}

function readChineseDate(text: string, at: number): Reading | undefined {
  const found = matchAt(CHINESE_DATE, text, at);
  return found
    ? dateReading(found, found[1], parseSpelled(found[2] as string), parseSpelled(found[3] as string))
    : undefined;
}

function monthNumber(name = ''): number {
  return MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1;
}

function dateReading(
  found: RegExpExecArray,
  year: string | undefined,
  month: number,
  day: number,
): Reading | undefined {
  if (month < 1 || month > 12 || day < 1 || day > 31) return undefined;
  return { kind: 'date', start: found.index, end: found.index + found[0].length, ...dateKeys(year, month, day) };
}

/** A date matches a vaguer one that it agrees with, in either direction. */
export function dateKeys(
  year: string | number | undefined,
  month: number,
  day: number,
): Pick<Reading, 'key' | 'offers' | 'seeks'> {
  const date = `date ${month}-${day}`;
  if (!year) return { key: date, offers: [`bare ${date}`, `day ${day}`], seeks: [`bare day ${day}`] };
  return {
    key: `${date}-${year}`,
    offers: [date, `day ${day}`, `month ${year}-${month}`],
    seeks: [`bare ${date}`, `bare day ${day}`],
  };
}

function relativeDate(found: RegExpExecArray, now: number, daysAway: number[]): Reading | undefined {
  const dates = [...new Set(daysAway)].map((days) => new Date(now + days * DAY_MS));
  const reading = eitherOf(
    dates.map((date) => dateReading(found, String(date.getUTCFullYear()), date.getUTCMonth() + 1, date.getUTCDate())),
  );
  return reading && { ...reading, isVague: true };
}

function eitherOf(readings: (Reading | undefined)[]): Reading | undefined {
  const [first, second] = readings.filter((reading) => reading !== undefined);
  if (!first || !second) return first;
  const offers = [...(first.offers ?? []), second.key, ...(second.offers ?? [])];
  return { ...first, offers, seeks: [...(first.seeks ?? []), second.key, ...(second.seeks ?? [])] };
}
