import { plainName } from '@/lib/sensitive/plain-name';
import { DATA_WORDS, INSTRUCTION_WORDS, JOINING_WORDS } from './vocabulary';

/** Stands for a name, or a word of one, that may be a value. */
export const UNNAMED = '*';

export interface Label {
  name: string;
  heads: 'data' | 'instructions' | 'unknown';
  /** True when no word had to be left out. */
  isWhole: boolean;
}

const MAX_WORDS = 5;
const LONGEST_CHINESE_WORD = 3;
const HAN = /\p{sc=Han}/u;
/** As a programmer writes a name: `risk_band`, `riskBand`. */
const IDENTIFIER = /^(?:[a-z]+(?:_[a-z]+\d?|[A-Z][a-z]+|ID)+|[A-Z]+(?:_[A-Z]+)+)$/;

const has = (words: ReadonlySet<string>, word: string): boolean =>
  words.has(word) || words.has(word.replace(/ies$/, 'y').replace(/s$|\d$/, '')) || words.has(word.replace(/es$/, ''));
const isKnown = (word: string): boolean =>
  has(DATA_WORDS, word) || has(INSTRUCTION_WORDS, word) || JOINING_WORDS.has(word);

function chineseWords(run: string): string[] {
  const words: string[] = [];
  for (let at = 0; at < run.length;) {
    let length = LONGEST_CHINESE_WORD;
    while (length > 1 && !isKnown(run.slice(at, at + length))) length--;
    words.push(run.slice(at, at + length));
    at += length;
  }
  return words;
}

export function wordsOf(label: string): string[] {
  const parts = label.replace(/(?<=[a-z])(?=[A-Z])/g, ' ').match(/\p{sc=Han}+|(?:(?!\p{sc=Han})[\p{L}\p{N}])+/gu);
  return (parts ?? []).flatMap((part) => (HAN.test(part) ? chineseWords(part) : part.toLowerCase()));
}

/**
 * Names are stored in plain, and a label can be a value: `Ann Lee: hello`, `{"ann@example.com": 3}`. So a name keeps
 * only words of a fixed vocabulary. An identifier that has such a word also keeps its others, but for those that
 * `isValue` knows.
 */
export function readLabel(label: string, isValue: (word: string) => boolean): Label {
  const words = label.includes('@') ? [] : wordsOf(label);
  // Alone, "Note:" and "Role:" speak to the model. "Notes" and `role` are data.
  if (has(INSTRUCTION_WORDS, words.at(-1) ?? '') || /^(?:Note|NOTE|Role|ROLE|Your .*)$/.test(label)) {
    return { name: words.every(isKnown) ? join(words) : UNNAMED, heads: 'instructions', isWhole: false };
  }
  const isData = words.some((word) => has(DATA_WORDS, word));
  const isIdentifier = IDENTIFIER.test(label) && plainName(label) === label;
  const kept = words
    .map((word) => (isKnown(word) || (isIdentifier && !isValue(word)) ? word : UNNAMED))
    .filter((word, at, all) => word !== 's' && (word !== UNNAMED || all[at - 1] !== UNNAMED));
  const isSentence = words.length > MAX_WORDS * (HAN.test(label) ? 2 : 1);
  if (!isData || isSentence) return { name: UNNAMED, heads: isSentence ? 'instructions' : 'unknown', isWhole: false };
  return { name: join(kept), heads: 'data', isWhole: !kept.includes(UNNAMED) };
}

const join = (words: string[]): string => words.join(words.some((word) => HAN.test(word)) ? '' : '_');
