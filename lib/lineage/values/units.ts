import { matchAt, sticky, type Unit } from './value';

/** For each kind of measure, its units and their size in a base unit, where they convert. */
const UNITS: Record<Unit, Record<string, number>> = {
  money: { 'dollars?|bucks|euros?|yen|yuan|rupees?|usd|eur|gbp|cny|rmb|jpy|cad|aud|chf|inr|€|元|块钱?|美元|欧元': 0 },
  percent: { '%|percent|per cent': 0 },
  duration: {
    'ms|milliseconds?|毫秒': 0.001,
    'seconds?|secs?|s|秒': 1,
    'minutes?|mins?|分钟': 60,
    'hours?|hrs?|h|个?小时': 3600,
    'days?|天': 86_400,
    'weeks?|周': 604_800,
  },
  length: { 'km|kilomet(?:er|re)s?|公里|千米': 1000, 'met(?:er|re)s?|m|米': 1, 'cm|厘米': 0.01, 'miles?|mi': 1609.344 },
  weight: { 'kg|kilos?|kilograms?|公斤|千克': 1000, 'grams?|g|克': 1, 'mg|毫克': 0.001, 'lbs?': 453.592 },
  size: { 'bytes?': 1, 'ki?b': 1024, 'mi?b': 1024 ** 2, 'gi?b': 1024 ** 3, 'ti?b': 1024 ** 4 },
  temperature: { '°[cf]?|℃|degrees?|度': 0 },
  rating: { 'stars?|out of (?:5|10)|/(?:5|10)(?![\\d/])|分|星': 0 },
  count: { '[个位人家件张间次晚名条份]': 0 },
};

const MEASURES = Object.entries(UNITS).flatMap(([unit, sizes]) =>
  Object.entries(sizes).map(([names, size]) => ({ unit: unit as Unit, names, size })),
);
const ANY_UNIT = sticky(`[ -]?(?:${MEASURES.map(({ names }) => `(${names})`).join('|')})(?![a-z]|(?<=[a-z])\\d)`);

export interface Measure {
  unit: Unit;
  /** In the base unit; 0 when it does not convert. */
  size: number;
  end: number;
}

export function unitAt(text: string, at: number): Measure | undefined {
  const found = at < text.length ? matchAt(ANY_UNIT, text, at) : null;
  const measure = found && MEASURES.find((_, index) => found[index + 1] !== undefined);
  return measure ? { unit: measure.unit, size: measure.size, end: at + found[0].length } : undefined;
}

/** The unit that a field's name ends with, as in `duration_ms` or `distanceKm`. */
export function unitOfName(path: string): Measure | undefined {
  const word = /(?:[/_ ]([a-z]{2,12})|[a-z]([A-Z][A-Za-z]{1,11}))$/.exec(path.slice(-14));
  return word ? unitAt(word[1] ?? word[2] ?? '', 0) : undefined;
}
