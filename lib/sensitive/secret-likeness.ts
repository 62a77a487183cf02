const TEMPLATE = /\*{3}|•{3}|\.{3}|…|x{5}|X{5}|^[$%<{[(]{1,3}[A-Za-z_ ][\w .-]*[%>})\]]{1,3}s?$|^\$[A-Z_]+\d?$|^\$\{/;
const STAND_IN = /your|example|placeholder|redacted|changeme|dummy/i;
const CODE_OR_PATH =
  /^[a-z_$][\w$.]*[([](?:[\w$.,]*[)\]]|$)|^[a-z_]+(?:\.[a-z_]+\d?)+$|^(?:~|\.{1,2})?\/[\w.-]{1,12}\/[\w./-]*$|^[a-z+]+:\/\/|^arn:|^\d{4}-\d\d-\d\d/i;
const DESCRIPTION =
  /^\d+[-+]?(?:char|digit|letter)|^[\D]*(?:pass|pwd|required|string|hidden|optional|undefined)[a-z_-]*$/i;

export const isTemplate = (value: string): boolean => TEMPLATE.test(value);

/** Mixed enough to be no word, name or number, so that it is the same secret wherever it stands. */
export function isDistinctive(value: string): boolean {
  return value.length >= 6 && /[a-z]/i.test(value) && /[\d!@#$%^&*+?]/.test(value) && Number.isNaN(Number(value));
}

function isValue(value: string): boolean {
  const isMixed = /[a-z]/.test(value) && /[A-Z]/.test(value) && /\d/.test(value);
  return !isTemplate(value) && !CODE_OR_PATH.test(value) && (isMixed || !STAND_IN.test(value));
}

export function isPassword(value: string): boolean {
  return (isDistinctive(value) || /^[!-~]{8,}$/.test(value)) && isValue(value) && !DESCRIPTION.test(value);
}

/** A short code in capitals, such as `AB-1234-BLUE`, is one for people to say: it is masked, and stays traceable. */
export function isToken(value: string): boolean {
  const isSpoken = value.length < 24 && /^[A-Z\d]+(?:-[A-Z\d]+)+$/.test(value);
  const isRandomLetters = /^(?:[a-z]{0,3}[A-Z]){8}/.test(value) && /[a-z]/.test(value);
  return value.length >= 12 && !isSpoken && (isDistinctive(value) || isRandomLetters) && isValue(value);
}
