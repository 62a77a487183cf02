import { foldChar, INVISIBLE, isDigit, isIdeograph, squash } from '@/lib/lineage/fold';
import { Tokens } from '@/lib/lineage/tokens';
import { readValues } from '@/lib/lineage/values/read';
import { matchAt } from '@/lib/lineage/values/value';

/** Fewer letters and digits than this turn up by chance. */
const SHORTEST = 5;
const LONGEST = 256;
/** Of an id in several parts, each stretch of up to this many is an identifier too, as in `invoice_ORD-1042.pdf`. */
const MOST_PARTS = 4;

const HYPHENS = '-－‐‑';
const GLUE = `${HYPHENS}._@+．＿＠`;
const GLUE_CODES = new Uint8Array(0x10000);
for (const char of GLUE) GLUE_CODES[char.charCodeAt(0)] = HYPHENS.includes(char) ? 1 : 2;

const NOT_ASCII = /[^ -~]/g;
const SEPARATOR = /[-._@+]/;
const UUID = /[\da-f]{8}-[\da-f]{4}-[\da-f]{4}-[\da-f]{4}-[\da-f]{12}/g;
const AMOUNT_OR_DAY = /^(?:(\d+)\.\d+z?|\d{4}-\d\d-\d\d(?:t\d+)?)$/;
const THOUSANDS = /\d{1,3}(?:,\d{3}){1,6}(?!\d)/y;
/** Keeps its dots, without which 10.0.3.17 would be 100.3.1.7. */
export const IP_ADDRESS = /^\d{1,3}(?:\.\d{1,3}){3}$/;
const ADDRESS = /@|\.[a-z]{2}/;
const SHORT_WORD_BEFORE = /(?:^|[^a-z\d])([a-z]{2,4}) $/i;
const IN_GROUPS = /\d[\d.-]{0,12}(?:\) ?| \(?)\d[\d ().-]{3,40}|[a-z]{2}\d\d(?: [a-z\d]{4}){2,7}(?: \d{1,4})?/iy;
const COUNTRY_CODE = /^(?:\+|00)(?:[17]|2[07]|3[0-469]|4[013-9]|5[1-8]|6[0-6]|8[1246]|9[0-58]|\d{3})/;

const isInWord = (folded: number): boolean => folded > INVISIBLE && !isIdeograph(folded);

function plainChar(char: string): string {
  if (HYPHENS.includes(char)) return '-';
  return GLUE.includes(char) ? char.normalize('NFKC') : squash(char);
}

/** A phone number is the same with and without its country code or trunk zero. */
export function nationalNumber(written: string): string | undefined {
  const dialled = written.normalize('NFKC').replace(/[ ().-]/g, '');
  if (!/^[+0]\d{9,16}$/.test(dialled)) return undefined;
  const national = dialled.replace(COUNTRY_CODE, '').replace(/^0/, '');
  return national.length >= 7 && national[0] !== '0' ? national : undefined;
}

function addParts(run: string, into: string[]): void {
  const isAddress = ADDRESS.test(run);
  if (!isAddress && !/\d/.test(run)) return;
  const parts = (run.length < 36 ? run : run.replace(UUID, (uuid) => uuid.replaceAll('-', ''))).split(SEPARATOR);
  into.push(parts.join(''));
  for (let first = 0; first < parts.length; first++) {
    let key = '';
    for (const part of parts.slice(first, first + MOST_PARTS)) {
      key += part;
      if (/\d/.test(key)) into.push(key);
    }
  }
  const labels = isAddress ? run.slice(run.lastIndexOf('@') + 1).split('.') : [];
  for (let first = 0; first + 1 < labels.length; first++) into.push(squash(labels.slice(first).join('')));
}

function addRun(text: string, start: number, end: number, into: string[]): void {
  const run = text.slice(start, end).replace(NOT_ASCII, plainChar).toLowerCase();
  const amount = AMOUNT_OR_DAY.exec(run);
  const isAtom = !SEPARATOR.test(run) || IP_ADDRESS.test(run);
  if (amount) into.push(amount[1] ?? '');
  else if (isAtom) into.push(run);
  else addParts(run, into);
  if (amount || IP_ADDRESS.test(run) || !/^\d[\d.-]{3,}$/.test(run)) return;
  const national = nationalNumber(text[start - 1] === '+' ? `+${run}` : run);
  if (national) into.push(national);
  const prefix = SHORT_WORD_BEFORE.exec(text.slice(Math.max(0, start - 6), start))?.[1];
  if (prefix) into.push(squash(prefix + run));
}

/** Phone, card and account numbers that are written with spaces. Returns where it has read to. */
function addGroups(text: string, start: number, into: string[]): number {
  const groups = matchAt(IN_GROUPS, text, start)?.[0];
  if (!groups) return start;
  const stretch = (text[start - 1] === '+' ? '+' : '') + groups.toUpperCase();
  const tokens = new Tokens(stretch.length + 4);
  tokens.add(stretch, 0);
  let read = 0;
  for (const value of readValues(stretch, tokens, 1, tokens.count - 1, 0).slice(0, 1)) {
    if (value.kind !== 'digits' && value.kind !== 'code') continue;
    const written = stretch.slice(value.start, value.end);
    into.push(squash(written), nationalNumber(written) ?? '');
    read = value.end - 1;
  }
  return start + read;
}

/**
 * The ids, addresses, hosts and long numbers of a text, each as its folded letters and digits, perhaps more than once.
 * Words, dates and the fractions of amounts are none.
 */
export function identifiersIn(text: string): string[] {
  const found: string[] = [];
  let groupsEnd = 0;
  for (let at = 0; at < text.length; at++) {
    if (!isInWord(foldChar(text.charCodeAt(at)))) continue;
    const start = at;
    let [hasDigit, hasDot] = [false, false];
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      const folded = foldChar(code);
      if (isDigit(folded)) hasDigit = true;
      else if (isInWord(folded) || folded === INVISIBLE) continue;
      else if (!GLUE_CODES[code] || at + 1 === text.length || !isInWord(foldChar(text.charCodeAt(at + 1)))) break;
      else hasDot ||= GLUE_CODES[code] === 2;
    }
    if ((hasDigit || hasDot) && at - start >= 4 && at - start <= LONGEST) addRun(text, start, at, found);
    if (hasDigit && text[at] === ',') found.push(squash(matchAt(THOUSANDS, text, start)?.[0] ?? ''));
    if (hasDigit && start >= groupsEnd && (text[at] === ' ' || text[at] === ')'))
      groupsEnd = addGroups(text, start, found);
  }
  return found.filter(({ length }) => length >= SHORTEST);
}

/** The keys that a text is looked up by when all of it is one identifier. Otherwise there are none. */
export function keysOfValue(text: string): string[] {
  const whole = IP_ADDRESS.test(text) ? text : squash(text);
  if (!identifiersIn(text).includes(whole)) return [];
  const national = nationalNumber(text);
  return national ? [whole, national] : [whole];
}
