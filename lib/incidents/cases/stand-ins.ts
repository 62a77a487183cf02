import { randomInt } from 'node:crypto';
import { foldChar, INVISIBLE, isIdeograph } from '@/lib/lineage/fold';
import { isChineseId } from '@/lib/sensitive/checksums';

const [DIGITS, LETTERS, HAN] = [
  '123456789',
  'abcdefghijklmnopqrstuvwxyz',
  '甲乙丙丁戊己庚辛壬癸子丑寅卯辰巳午未申酉戌亥',
];
/** Says what a value is or where it leads, which the rules need, and not whose it is. */
const FRAMING = /^https?:\/\/|@[\w.-]+$|(?<=\d ?)(?:USD|EUR|dollars|万?元|折)$/g;
/** An IBAN's check digits fit once in 97 tries. Without a checksum, what fails a few times will never fit. */
const triesFor = (kinds: string): number => (/iban|card|national-id/.test(kinds) ? 1500 : 40);
/** A card's brand, a country's code, a mobile prefix. */
const OPENING = /^\W*\w\W*\w/;

export const isSignificant = (unit: string): boolean => foldChar(unit.charCodeAt(0)) > INVISIBLE;

/** Another character of the same class, at random, so that nothing leads back to the original. */
export function otherThan(unit: string): string {
  const code = foldChar(unit.charCodeAt(0));
  const folded = String.fromCharCode(code);
  const choices = (/\d/.test(folded) ? DIGITS : isIdeograph(code) ? HAN : LETTERS).replace(folded, '');
  return inCaseOf(unit, choices.charAt(randomInt(choices.length)));
}

export const inCaseOf = (model: string, unit: string): string =>
  model === model.toLowerCase() ? unit.toLowerCase() : unit.toUpperCase();

function scrambled(value: string, kept: RegExp[]): string {
  const units = value.split('').map((unit) => (isSignificant(unit) ? otherThan(unit) : unit));
  for (const { 0: part, index } of [FRAMING, ...kept].flatMap((one) => [...value.matchAll(new RegExp(one, 'g'))])) {
    units.splice(index, part.length, ...part.split(''));
  }
  const text = units.join('');
  return /^\d{17}[\dX]$/i.test(value) && isChineseId(value)
    ? `${text.slice(0, 6)}19700101${text.slice(14, 17)}7`
    : text;
}

/** As long as the value and of its shape. Where it can be, it is of the same kind too: a card for a card. */
export function standInFor(value: string, kindsOf: (text: string) => string): string {
  const kinds = kindsOf(value);
  const digits = value.replace(/\D/g, '').length;
  // A pattern such as EMP-\d{6} needs its letters. They may stay only where the digits are what identifies.
  const attempts = [[], ...(digits >= 7 ? [[OPENING]] : []), ...(digits >= 4 ? [[/^[A-Za-z]{1,8}(?=[-_ ]?\d)/]] : [])];
  for (const kept of kinds ? attempts : []) {
    for (let tries = 0; tries < triesFor(kinds); tries++) {
      const candidate = scrambled(value, kept);
      if (kindsOf(candidate) === kinds) return candidate;
    }
  }
  return scrambled(value, []);
}
