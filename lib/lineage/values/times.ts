import { CHINESE, parseSpelled, SMALL_SPELLED } from './spelled';
import { matchAt, type Reading, sticky } from './value';

const HOUR = `(\\d\\d?(?!\\d)|${SMALL_SPELLED})`;
const DAY_PART = '(?:morning|afternoon|evening|night)';
const OCLOCK = `( ?o['’"]? ?clock)?`;
const HALF_OF_DAY = `( ?[ap]\\.m\\.?| ?[ap]m\\b| (?:in the|this|at) ${DAY_PART}| tonight)?`;

const CLOCK = sticky(
  `(${DAY_PART} )?(?:(half past|quarter past|quarter to) )?${HOUR}(?::([0-5]\\d)(?::[0-5]\\d(?:\\.\\d{1,9})?)?(?!\\d)(?:Z\\b|\\+\\d\\d:\\d\\d)?|\\.([0-5]\\d)(?= ?[ap]\\.?m\\b)| (thirty|fifteen|forty[ -]five))?${OCLOCK}${HALF_OF_DAY}`,
);
const NAMED = sticky('(?:noon|midday|(midnight))\\b');
const CHINESE_CLOCK = sticky(
  `(凌晨|早上|早晨|上午|中午|下午|傍晚|晚上|今晚|明晚)? ?(\\d\\d?|${CHINESE})(?::([0-5]\\d)|[点时](?:(半|一刻|三刻)|(\\d\\d?|[零二三四五]?十[一二三四五六七八九]?|零.)分?|[钟整])?)`,
);
const PARTS_OF_HOUR: Record<string, number> = {
  ...{ 'half past': 30, 'quarter past': 15, 'quarter to': -15 },
  ...{ 半: 30, 一刻: 15, 三刻: 45 },
};

export function readTime(text: string, at: number): Reading | undefined {
  const found = matchAt(CLOCK, text, at);
  if (!found) {
    const named = matchAt(NAMED, text, at);
    return named ? timeReading(named, named[1] ? 0 : 12, 0, named[1] ? 'am' : 'pm') : readChineseTime(text, at);
  }
  const [, before, part, hour = '', colon, dot, spelled, oclock, after] = found;
  if (
    !(
      part ||
      colon ||
      oclock ||
      after ||
      (before && !/^ ?[a-z]/i.test(text.slice(at + found[0].length, at + found[0].length + 2)))
    )
  ) {
    return readChineseTime(text, at);
  }
  const minutes = PARTS_OF_HOUR[part?.toLowerCase() ?? ''] ?? parseSpelled(colon ?? dot ?? spelled ?? '0');
  const said = after ?? before;
  const half = said
    ? /a\.?m|morning/i.test(said)
      ? 'am'
      : 'pm'
    : hour.startsWith('0') || found[0].length > 7
      ? 'clock'
      : undefined;
  return timeReading(found, parseSpelled(hour), minutes, part && !said ? undefined : half);
}

function readChineseTime(text: string, at: number): Reading | undefined {
  const found = matchAt(CHINESE_CLOCK, text, at);
  if (!found) return undefined;
  const [whole, said, hour = '', colon, part, spelled] = found;
  // 一点 is also "a little", and 四点五 is a decimal.
  if (!said && whole.length === 2 && !/\d/.test(hour)) return undefined;
  const hours = parseSpelled(hour);
  const isMorning = /凌|早|上午/.test(said ?? '') || (said === '中午' && hours === 11);
  const minutes = PARTS_OF_HOUR[part ?? ''] ?? parseSpelled(colon ?? spelled ?? '0');
  return timeReading(found, hours, minutes, said ? (isMorning ? 'am' : 'pm') : undefined);
}

function timeReading(
  found: RegExpExecArray,
  hour: number,
  minutes: number,
  half?: 'am' | 'pm' | 'clock',
): Reading | undefined {
  if (hour > 24) return undefined;
  const hours = hour > 12 || half === 'clock' || !half ? hour : (hour % 12) + (half === 'pm' ? 12 : 0);
  const reading: Reading = {
    kind: 'time',
    start: found.index,
    end: found.index + found[0].length,
    key: timeKey(hours, minutes),
  };
  // A reply's bare "6:30" may be in the evening. A tool's "10:30" is on the 24-hour clock.
  if (!half && hour < 12) reading.seeks = [timeKey(hour + 12, minutes)];
  if (!half && hour < 12 && !/^\d\d:/.test(found[0])) reading.offers = reading.seeks;
  return reading;
}

export function timeKey(hours: number, minutes: number): string {
  return `time ${(hours * 60 + minutes + 1440) % 1440}`;
}
