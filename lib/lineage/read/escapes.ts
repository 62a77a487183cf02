const ESCAPE = /\\(?:u([\da-fA-F]{4})|x([\da-fA-F]{2})|U(000[\da-fA-F]{5})|([\s\S]))/g;
const NAMED: Record<string, string> = { n: '\n', t: '\t', r: '\r', b: '\b', f: '\f' };

/** Decodes the escapes of a JSON or Python string. An unknown escape stays as written. */
export function unescapeString(body: string): string {
  return body.replace(ESCAPE, (whole, u?: string, x?: string, wide?: string, other = '') => {
    const hex = u ?? x ?? wide;
    if (hex) return String.fromCodePoint(Number.parseInt(hex, 16));
    return NAMED[other] ?? ('"\'\\/'.includes(other) ? other : whole);
  });
}
