/** Not part of a word: white space, punctuation, a symbol. */
export const SEPARATOR = 1;
/** Has no width, so it neither joins nor parts words. */
export const INVISIBLE = 2;

const folded = new Uint16Array(0x10000);

/** A letter or digit without its case, width and accent, or else `SEPARATOR` or `INVISIBLE`. */
export function foldChar(code: number): number {
  return folded[code] || learn(code);
}

function learn(code: number): number {
  const char = String.fromCharCode(code);
  let result = SEPARATOR;
  if (/\p{Cf}|[\u0300-\u036f]|[\ufe00-\ufe0f]/u.test(char)) result = INVISIBLE;
  else if (/[\p{L}\p{N}\p{M}]/u.test(char)) {
    const base = char
      .normalize('NFKD')
      .toLowerCase()
      .replace(/[\u0300-\u036f]/g, '');
    result = base.length === 1 && base !== ' ' ? base.charCodeAt(0) : code;
  }
  folded[code] = result;
  return result;
}

/** Chinese and Japanese are written without gaps, so each character counts as a word. */
export function isIdeograph(code: number): boolean {
  return code >= 0x3005 && code <= 0x9fff;
}

export function isDigit(code: number): boolean {
  return code >= 48 && code <= 57;
}

/** Only the letters and digits, folded. */
export function squash(text: string): string {
  let result = '';
  for (let at = 0; at < text.length; at++) {
    const code = foldChar(text.charCodeAt(at));
    if (code > INVISIBLE) result += String.fromCharCode(code);
  }
  return result;
}

/** Whether two texts differ only in case, width, spacing and invisible characters. */
export function isSameText(a: string, b: string): boolean {
  return a === b || plain(a) === plain(b);
}

function plain(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\p{Cf}]/gu, '');
}
