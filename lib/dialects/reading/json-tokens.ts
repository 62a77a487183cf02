export interface Token {
  /** A bracket, comma or colon; `"` for a string; `w` for a number or a bare word. */
  kind: string;
  start: number;
  end: number;
  /** A string that lacks its closing quote. */
  open?: boolean;
}

const PUNCTUATION = '{}[],:';
const ENDS_WORD = `${PUNCTUATION}" \t\r\n`;

function stringEnd(text: string, start: number): number {
  for (let at = start + 1; at < text.length; at++) {
    if (text[at] === '\\') at++;
    else if (text[at] === '"') return at + 1;
  }
  return -1;
}

/** Splits text as JSON would, without judging it. */
export function* jsonTokens(text: string): Generator<Token> {
  for (let start = 0, end = 1; start < text.length; start = end++) {
    const first = text.charAt(start);
    if (first === '"') {
      const closed = stringEnd(text, start);
      end = closed < 0 ? text.length : closed;
      yield { kind: '"', start, end, open: closed < 0 };
    } else if (PUNCTUATION.includes(first)) {
      yield { kind: first, start, end };
    } else if (!ENDS_WORD.includes(first)) {
      while (end < text.length && !ENDS_WORD.includes(text.charAt(end))) end++;
      yield { kind: 'w', start, end };
    }
  }
}

/** Half an id or a name would be taken for another one, whereas half a message is still evidence. */
const NAMING_KEY = /(?:name|id|type|role)"$/i;

function closeString(text: string, start: number): string {
  let whole = start + 1;
  for (let at = whole; at <= text.length; at += text[at] !== '\\' ? 1 : text[at + 1] === 'u' ? 6 : 2) whole = at;
  return `${text.slice(0, whole)}"`;
}

/** Ends JSON that was cut short at its last usable value. Undefined when it leaves nothing open. */
export function closeCutJson(text: string): string | undefined {
  const closers: string[] = [];
  let usable = 0;
  let previous = '';
  let key: Token | undefined;
  let kept: string | undefined;
  for (const token of jsonTokens(text)) {
    const { kind, start, end } = token;
    if (kind === '{' || kind === '[') {
      closers.push(kind === '{' ? '}' : ']');
      usable = end;
    } else if (kind === '}' || kind === ']') {
      if (closers.pop() !== kind || closers.length === 0) return undefined;
      usable = end;
    } else if (kind === '"' && closers.at(-1) === '}' && previous !== ':') {
      key = token;
    } else if (token.open) {
      if (previous !== ':' || !NAMING_KEY.test(text.slice(key?.start, key?.end))) kept = closeString(text, start);
    } else if (kind === '"' || (kind === 'w' && end < text.length)) {
      usable = end;
    }
    previous = kind;
  }
  return closers.length > 0 ? (kept ?? text.slice(0, usable)) + closers.reverse().join('') : undefined;
}

/** The values of text such as `{"a":1}{"b":2}`. */
export function splitJoinedJson(text: string): string[] {
  const values: string[] = [];
  let depth = 0;
  let from = 0;
  for (const { kind, end } of jsonTokens(text)) {
    if (kind === '{') depth++;
    if (kind === '}' && --depth === 0) {
      values.push(text.slice(from, end).trim());
      from = end;
    }
  }
  return values.length > 1 && from === text.trimEnd().length ? values : [text];
}
