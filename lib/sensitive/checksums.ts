const digitsOf = (text: string): number[] => [...text.replace(/\D/g, '')].map(Number);

const CARD_RANGES =
  /^(?:4\d{12}(?:\d{3}){0,2}|(?:5[1-5]|2[2-7])\d{14}|3[47]\d{13}|3[0689]\d{12}|35\d{14}|6[0245]\d{14,17})$/;

export function isCard(text: string): boolean {
  const digits = digitsOf(text);
  const doubled = (digit: number): number => (digit > 4 ? digit * 2 - 9 : digit * 2);
  const sum = digits.toReversed().reduce((total, digit, index) => total + (index % 2 ? doubled(digit) : digit), 0);
  return sum % 10 === 0 && CARD_RANGES.test(digits.join(''));
}

export function isIban(text: string): boolean {
  const compact = text.replace(/[ -]/g, '');
  if (compact.length < 15 || compact.length > 34) return false;
  const numeric = [...(compact.slice(4) + compact.slice(0, 4))].map((char) => Number.parseInt(char, 36)).join('');
  return BigInt(numeric) % 97n === 1n;
}

/** Mainland China's resident identity number, by ISO 7064 MOD 11-2. */
export function isChineseId(text: string): boolean {
  const compact = text.replace(/[ -]/g, '').toUpperCase();
  const sum = digitsOf(compact.slice(0, 17)).reduce((total, digit) => ((total + digit) * 2) % 11, 0);
  return '10X98765432'[sum] === compact[17];
}

export function isSpanishId(text: string): boolean {
  const number = text.replace(/^[XYZ]/, (letter) => String('XYZ'.indexOf(letter))).replace(/\D/g, '');
  return 'TRWAGMYFPDXBNJZSQVHLCKE'[Number(number) % 23] === text.at(-1);
}

export function isBrazilianId(text: string): boolean {
  const digits = digitsOf(text);
  const check = (length: number): number =>
    ((digits.slice(0, length).reduce((total, digit, index) => total + digit * (length + 1 - index), 0) * 10) % 11) % 10;
  return check(9) === digits[9] && check(10) === digits[10];
}
