import { SMALL_NUMBERS, TENS } from '@/lib/lineage/words';

export const SCALES: Record<string, number> = {
  ...{ hundred: 100, thousand: 1e3, million: 1e6, billion: 1e9, trillion: 1e12, k: 1e3, m: 1e6, bn: 1e9, b: 1e9 },
  ...{ 十: 10, 百: 100, 千: 1e3, 万: 1e4, 亿: 1e8 },
};

const ONES = SMALL_NUMBERS.slice(1, 10).join('|');
/** Patterns: a number below a hundred in English words, any number in English words, and one in Chinese. */
export const SMALL_SPELLED = `(?:(?:${TENS.join('|')})(?:[ -](?:${ONES})\\b)?|${SMALL_NUMBERS.toReversed().join('|')})\\b`;
export const SPELLED = `${SMALL_SPELLED}(?:(?: (?:hundred|thousand|million|billion)\\b){1,2}(?:(?:,| and)? ${SMALL_SPELLED})?){0,6}(?: point(?: (?:zero|${ONES})\\b){1,4}| and a half)?`;
export const CHINESE = '[零一二两三四五六七八九十][零一二两三四五六七八九十百千万亿]{0,15}';

/** The number written by digits, or by a text that one of the patterns above matched. */
export function parseSpelled(text: string): number {
  if (/^\d/.test(text)) return Number(text);
  return /^[a-z]/i.test(text) ? parseEnglish(text.toLowerCase()) : parseChinese(text);
}

function parseEnglish(text: string): number {
  const [whole = '', decimals] = text.split(' point ');
  let total = 0;
  let group = 0;
  for (const word of whole.split(/[ ,-]+/)) {
    const scale = SCALES[word];
    if (scale === 100) group *= 100;
    else if (scale) [total, group] = [total + group * scale, 0];
    else if (word === 'half') group += 0.5;
    else group += TENS.includes(word) ? 20 + TENS.indexOf(word) * 10 : Math.max(0, SMALL_NUMBERS.indexOf(word));
  }
  const fraction = decimals?.split(' ').map((word) => SMALL_NUMBERS.indexOf(word));
  return fraction ? Number(`${total + group}.${fraction.join('')}`) : total + group;
}

function parseChinese(text: string): number {
  const [whole = '', decimals] = text.replaceAll('两', '二').split('点');
  let [total, group, digits, implied] = [0, 0, 0, 1];
  for (const char of whole) {
    const scale = SCALES[char];
    if (!scale) {
      digits = digits * 10 + '零一二三四五六七八九'.indexOf(char);
      if (char === '零') implied = 1;
      continue;
    }
    if (scale < 1e4) group += (digits || 1) * scale;
    else [total, group] = [total + (group + digits) * scale, 0];
    // 三百五 is 350, and 三百零五 is 305.
    [digits, implied] = [0, scale / 10];
  }
  const number = total + group + digits * implied;
  return decimals ? Number(`${number}.${[...decimals].map(parseChinese).join('')}`) : number;
}
