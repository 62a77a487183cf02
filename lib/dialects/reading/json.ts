import { closeCutJson, jsonTokens } from './json-tokens';

export interface Parsed {
  value: unknown;
  cut: boolean;
}

/** A double would round an integer past 2^53, so it travels as a string behind this noncharacter until it is written. */
const DIGITS_MARK = '\ufdd0';
const MARKED_DIGITS = /(?<!\\)"\ufdd0(-?[1-9]\d{15,})"(?!:)/g;
const ONLY_MARKED_DIGITS = /^\ufdd0-?\d+$/;
const MAY_HOLD_LONG_INTEGER = /[:,[\s]-?\d{16}/;
const LONG_INTEGER = /^-?[1-9]\d{15,}$/;
const STARTS_AS_JSON = /^\s*[[{"]/;
/** Stricter, because prose may open a bracket and never close it. */
const STARTS_AS_STRUCTURE = /^\s*(?:\{\s*"|\[\s*[[{"])/;

function markLongIntegers(text: string): string {
  let marked = '';
  let from = 0;
  for (const { kind, start, end } of jsonTokens(text)) {
    if (kind !== 'w' || !LONG_INTEGER.test(text.slice(start, end))) continue;
    marked += `${text.slice(from, start)}"${DIGITS_MARK}${text.slice(start, end)}"`;
    from = end;
  }
  return marked + text.slice(from);
}

function parseWhole(text: string | undefined): unknown {
  if (text === undefined) return undefined;
  try {
    return JSON.parse(MAY_HOLD_LONG_INTEGER.test(text) ? markLongIntegers(text) : text);
  } catch {
    return undefined;
  }
}

/** Decodes JSON text, as far as it goes when it is cut. Any other value comes back as it is. */
export function parseJson(raw: unknown): Parsed {
  if (typeof raw !== 'string' || !STARTS_AS_JSON.test(raw)) return { value: raw, cut: false };
  const value = parseWhole(raw);
  if (value !== undefined) return { value, cut: false };
  const salvaged = STARTS_AS_STRUCTURE.test(raw) ? parseWhole(closeCutJson(raw)) : undefined;
  return salvaged === undefined ? { value: raw, cut: false } : { value: salvaged, cut: true };
}

export function decode(raw: unknown): unknown {
  return parseJson(raw).value;
}

/** Skips the parse for text that ends as JSON does, and so misses a cut that falls just after a bracket. */
export function looksCut(raw: unknown): boolean {
  if (typeof raw !== 'string' || !STARTS_AS_STRUCTURE.test(raw)) return false;
  const closer = raw.trimStart().startsWith('{') ? '}' : ']';
  return !raw.trimEnd().endsWith(closer) && parseJson(raw).cut;
}

/** Works at any depth, unlike `JSON.stringify`. */
function writeWithoutRecursion(root: unknown, sortKeys: boolean): string {
  let text = '';
  const pending: (string | { value: unknown })[] = [{ value: root }];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    if (typeof next === 'string') text += next;
    else if (typeof next.value !== 'object' || next.value === null) text += JSON.stringify(next.value) ?? 'null';
    else {
      const isList = Array.isArray(next.value);
      const entries = Object.entries(next.value).filter(([, value]) => isList || value !== undefined);
      if (sortKeys && !isList) entries.sort(([a], [b]) => (a < b ? -1 : 1));
      text += isList ? '[' : '{';
      pending.push(isList ? ']' : '}');
      for (let at = entries.length - 1; at >= 0; at--) {
        const [key, value] = entries[at] as [string, unknown];
        pending.push({ value }, (at > 0 ? ',' : '') + (isList ? '' : `${JSON.stringify(key)}:`));
      }
    }
  }
  return text;
}

function stringify(value: unknown): string {
  try {
    return JSON.stringify(value) ?? 'null';
  } catch {
    return writeWithoutRecursion(value, false);
  }
}

export function writeJson(value: unknown, { sortKeys = false, bareString = false } = {}): string {
  if (bareString && typeof value === 'string') return ONLY_MARKED_DIGITS.test(value) ? value.slice(1) : value;
  const text = sortKeys ? writeWithoutRecursion(value, true) : stringify(value);
  return text.includes(DIGITS_MARK) ? text.replace(MARKED_DIGITS, '$1') : text;
}
