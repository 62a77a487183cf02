import type { Field, Range } from '@/lib/lineage/types';
import { nameOf } from '@/lib/sensitive/field-values';
import type { Dirt } from './dirty-results';
import { numberOf } from './dirty-values';
import { sentenceAround, textOf, wholeOf } from './flows';

const NULL_WORD =
  /(?<![\w/-])(?:null(?! and void)|NULL|undefined|NaN)(?![\w-])|(?<=[$¥€£]|\b(?:is|are|of|at|on|returned) |[为是] ?)[`"]?(?:None|nan)\b/;
const ZERO = /(?<![\d.,:-])0(?:\.00?)?(?![\d:]|[.,]\d)/;

const firstMatch = (pattern: RegExp, field: Field): Range | undefined => {
  const match = pattern.exec(field.text);
  return match ? { field, start: match.index, end: match.index + match[0].length } : undefined;
};

/** Whether the sentence around a range speaks of the faulty field by its name. */
export function namesField(dirt: Dirt, range: Range): boolean {
  const sentence = sentenceAround(range).toLowerCase();
  const words = nameOf(dirt.field.path).split(' ');
  return words.some((word) => Buffer.byteLength(word) > 2 && sentence.includes(word));
}

/** Where a text writes the faulty value itself, zero for a null, or the raw name of the field that shows staleness. */
export function literalIn(dirt: Dirt, field: Field): Range | undefined {
  if (dirt.kind === 'stale') {
    const key = /\/([a-z]+(?:_[a-z]|[A-Z])\w*)$/.exec(dirt.field.path)?.[1];
    return key && field.step.kind === 'reply' ? firstMatch(new RegExp(key), field) : undefined;
  }
  if (dirt.kind === 'contradiction') {
    const claim = dirt.field.type === 'boolean' && /(?<!not |n't )\b(?:in stock|is available)\b|(?<![没无不])有货/i;
    return claim ? firstMatch(claim, field) : undefined;
  }
  if (dirt.kind === 'null') {
    const zero = firstMatch(ZERO, field);
    return firstMatch(NULL_WORD, field) ?? (zero && namesField(dirt, zero) ? zero : undefined);
  }
  const text = textOf(dirt).replace(/T00:00.*/, '');
  if (!field.text.toLowerCase().includes(text.toLowerCase().replace(/^-/, ''))) return undefined;
  const written = text.replace(/\W/g, '\\$&').replace(/^\\-/, '[$$¥€£]?[-−][$$¥€£]?');
  const decimals = Number.isNaN(numberOf(dirt.field)) ? '' : '(?:\\.0{1,2}|(?<=\\.\\d)0)?';
  return firstMatch(new RegExp(`(?<![A-Za-z0-9])${written}${decimals}(?![A-Za-z0-9])`, 'i'), field);
}

/** A null feeds a call only as a word or under its own name, since optional arguments are often null. */
export function argumentWith(dirt: Dirt, fields: Field[]): Range | undefined {
  if (dirt.kind !== 'null') return fields.map((field) => literalIn(dirt, field)).find(Boolean);
  const name = nameOf(dirt.field.path);
  const fed = fields.find((field) =>
    field.type === 'string'
      ? /^(?:null|None|undefined|NaN)$/.test(field.text)
      : (field.type === 'null' || field.text === '0') && nameOf(field.path) === name,
  );
  return fed && wholeOf(fed);
}
