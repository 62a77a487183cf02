import { LRUCache } from 'lru-cache';
import { COMMON_WORDS, wordList } from './words';

/** Openings of words that speak of the same thing, whether in a field's name or in a sentence. */
const TOPICS = [
  'price cost fare fee amount total balance charge pay paid rent subtotal $ € £ ¥ dollar buck euro usd 价 费 元 票 金额',
  'rating rated star score review 评分 星',
  'depart leav start begin open from origin pickup 出发 开始',
  'arriv reach land end until till close destination dropoff 到达 结束',
  'return inbound back 返',
  'duration time minute hour day week long wait eta 时长 分钟 小时',
  'temperature temp degree ° fahrenheit celsius 温 度',
  'precipitation rain snow chance probab 雨',
  'speed wind mph km/h',
  'distance mile km kilomet far 距离 公里',
  'phone tel call contact mobile 电话 手机',
  'address located location street 地址 位于',
  'quantity qty unit item piece stock 数量 件',
  'people person guest passenger adult party seat 人 位',
  'stop layover transfer connection',
  'percent pct rate ratio %',
].map(wordList);

const FILLERS = new Set([...COMMON_WORDS, 'number', 'num']);
const [BEFORE, AFTER] = [48, 28];
const RELATED = 0.6;

interface Cue {
  pattern: RegExp;
  weight: number;
}

const cuesByName = new LRUCache<string, Cue[]>({ max: 2000 });

/** How strongly the words round a range speak of a field's name: 0 for not at all, about 1 for each word of it. */
export function nameSupport(path: string, text: string, start: number, end: number): number {
  const name = /[^/]*[^/\d][^/]*(?=(?:\/\d+)*$)/.exec(path.slice(-64))?.[0];
  if (!name) return 0;
  let cues = cuesByName.get(name);
  if (!cues) {
    cues = cuesOf(name);
    cuesByName.set(name, cues);
  }
  const from = Math.max(0, start - BEFORE);
  const around = text.slice(from, end + AFTER);
  let support = 0;
  for (const { pattern, weight } of cues) {
    let nearest = Number.POSITIVE_INFINITY;
    pattern.lastIndex = 0;
    for (let found = pattern.exec(around); found; found = pattern.exec(around)) {
      const at = from + found.index;
      const between = at < start ? text.slice(at + found[0].length, start) : text.slice(end, at);
      // A word beyond a clause's end or another number most likely describes something else.
      nearest = Math.min(nearest, between.length + (/[\d,.;，。]| and /.test(between) ? 25 : 0));
    }
    support += weight / (1 + nearest / 20);
  }
  return support;
}

function cuesOf(name: string): Cue[] {
  const spaced = name.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();
  const words = (spaced.match(/[a-z]{3,}|\p{Script=Han}{1,2}/gu) ?? []).filter((word) => !FILLERS.has(word));
  const topics = TOPICS.filter((topic) =>
    topic.some((opening) => words.some((word) => word.startsWith(opening) || word.endsWith(opening))),
  );
  return [
    ...words.map((word) => ({ pattern: anyOf([word.replace(/s$/, '').slice(0, 5)]), weight: 1 })),
    ...topics.map((topic) => ({ pattern: anyOf(topic), weight: RELATED })),
  ];
}

function anyOf(openings: string[]): RegExp {
  const patterns = openings.map((opening) =>
    /^[a-z]/.test(opening) ? `\\b${opening}[a-z]*` : opening.replace('$', '\\$'),
  );
  return new RegExp(patterns.join('|'), 'gi');
}
