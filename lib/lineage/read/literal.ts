import { unescapeString } from './escapes';
import { bareType, childPath, type Leaves } from './leaf';

const OPENING = /^\s*(?:[[{]|\(['"\d({[]|[A-Z]\w{0,80}\(\w{1,80}=|"\s*[[{])/;
const BARE = /[\w.+-]+|<[^<>\n]{1,200}>/y;
const PYTHON_DATE =
  /datetime\.date(?:time)?\((\d{4}(?:, \d{1,6}){2,6})(?:, tzinfo=(?:[^()]|\([^()]{0,99}\)){1,99})?\)/y;
const CLOSERS: Record<string, string> = { '{': '}', '[': ']', '(': ')' };
const BACKSLASH = 92;

/**
 * Adds the leaves of JSON, JSON Lines or a Python repr, whole or cut short. Adds nothing and returns false for any
 * other text. `JSON.parse` would round big integers and refuse a cut text, and no library reads all three.
 */
export function readLiteral(text: string, leaves: Leaves, path = '', depth = 0): boolean {
  if (!leaves.hasRoomFor(path, depth) || !OPENING.test(text)) return false;
  const before = leaves.fields.length;
  const reader = new LiteralReader(text, leaves);
  if (reader.document(path, depth) && (leaves.fields.length > before || (depth === 0 && !reader.isCut))) return true;
  leaves.fields.length = before;
  return false;
}

/** A string value, which may itself hold JSON. */
export function addString(text: string, leaves: Leaves, path: string, depth: number): void {
  if (!readLiteral(text, leaves, path, depth + 1)) leaves.add(path, text);
}

/** Each method returns false on a syntax error. Running out of text is none. */
class LiteralReader {
  isCut = false;
  private at = 0;

  constructor(
    private readonly text: string,
    private readonly leaves: Leaves,
  ) {}

  document(path: string, depth: number): boolean {
    const first = this.leaves.fields.length;
    if (!this.value(path, depth)) return false;
    if (this.peek() === '') return true;
    for (const leaf of this.leaves.fields.slice(first)) leaf.path = `${path}/0${leaf.path.slice(path.length)}`;
    for (let line = 1; this.peek() === '{'; line++) if (!this.value(`${path}/${line}`, depth)) return false;
    return this.peek() === '';
  }

  private value(path: string, depth: number): boolean {
    const next = this.peek();
    if (next === '') return true;
    if (!this.leaves.hasRoomFor(path, depth)) return this.rest(path);
    if (next === '"' || next === "'") {
      addString(this.quoted(), this.leaves, path, depth);
      return true;
    }
    if (next === '{' || next === '[' || next === '(') return this.members(path, depth);
    const date = next === 'd' ? this.take(PYTHON_DATE) : undefined;
    const word = date ? isoDate(date) : this.take(BARE);
    if (word === undefined) return false;
    const after = this.text[this.at];
    // Decimal('1.5'), Order(id=7) and b'bytes'
    if (after === '(') return this.members(path, depth, true);
    if (after === "'" && word.length === 1) return this.value(path, depth + 1);
    const type = bareType(word);
    this.leaves.add(path, word, type);
    // Other bare words mean prose in brackets, such as "[draft]".
    return (
      type !== 'string' || Boolean(date) || this.at === this.text.length || /^(?:<|-?inf|nan|undefined)/i.test(word)
    );
  }

  private members(path: string, depth: number, isCall = false): boolean {
    const closer = CLOSERS[this.text[this.at++] as string];
    for (let index = 0; ; index++) {
      if (this.peek() === closer) break;
      const key = closer === ']' ? undefined : this.key(isCall ? '=' : ':');
      const position = isCall && index === 0 ? path : `${path}/${index}`;
      const child = key === undefined ? position : childPath(path, key);
      if (key !== undefined) this.leaves.addKey(child, key);
      if (!this.value(child, depth + 1)) return false;
      const next = this.peek();
      if (next === closer) break;
      this.isCut = next === '';
      if (next !== ',') return this.isCut;
      this.at++;
    }
    this.at++;
    return true;
  }

  private key(separator: string): string | undefined {
    const next = this.peek();
    const start = this.at;
    const key = next === '"' || next === "'" ? this.quoted() : this.take(BARE);
    const after = this.peek();
    if (key !== undefined && (after === separator || after === '')) {
      this.at++;
      return key;
    }
    this.at = start;
    return undefined;
  }

  private quoted(): string {
    const { text } = this;
    const quote = text[this.at] as string;
    const start = this.at + 1;
    let end = text.indexOf(quote, start);
    while (end !== -1 && isEscaped(text, end)) end = text.indexOf(quote, end + 1);
    if (end === -1) end = text.length;
    this.at = end + 1;
    const body = text.slice(start, end);
    return body.includes('\\') ? unescapeString(body) : body;
  }

  private rest(path: string): boolean {
    this.leaves.add(path, this.text.slice(this.at));
    this.at = this.text.length;
    return true;
  }

  private take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    if (!pattern.test(this.text)) return undefined;
    const start = this.at;
    this.at = pattern.lastIndex;
    return this.text.slice(start, this.at);
  }

  /** The next character that is not white space, or `''` at the end. */
  private peek(): string {
    for (; this.at < this.text.length; this.at++) {
      const code = this.text.charCodeAt(this.at);
      if (code > 32 && code !== 0xfeff) return this.text[this.at] as string;
    }
    return '';
  }
}

function isEscaped(text: string, at: number): boolean {
  let before = at;
  while (text.charCodeAt(before - 1) === BACKSLASH) before--;
  return (at - before) % 2 === 1;
}

function isoDate(call: string): string {
  const parts = (call.split('tzinfo')[0]?.match(/\d+/g) ?? []).map((part) => part.padStart(2, '0'));
  return `${parts.slice(0, 3).join('-')} ${parts.slice(3, 6).join(':')}`.trimEnd();
}
