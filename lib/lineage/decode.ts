import { isUtf8 } from 'node:buffer';

/** An encoded run of a text, from `start` to `end`, and what it says. */
export interface DecodedView {
  start: number;
  end: number;
  encoding: 'base64' | 'hex' | 'percent' | 'unicode';
  text: string;
  /** The range of the original text that encodes a range of `text`. */
  locate(start: number, end: number): { start: number; end: number };
}

const BASE64_RUN = /(?<![\w+/-])[\w+/-]{8}[\w+/-]*={0,2}/g;
const NEXT_LINE = /\r?\n[\w+/-]+={0,2}/y;
/** Base64 of text has capitals in odd places; words, ids and paths rarely do. */
const BASE64_LOOK = /[a-z\d][A-Z]|[A-Z]{2}[a-z]/;
const HEX_RUN = /(?:[2-7c-e][\da-f][\da-f]{10}[\da-f]*|[2-7c-e][\da-f](?:[ :][\da-f]{2}\b){5,4096})/gi;
const ESCAPE = /(?:%[\da-f]{2}){1,4096}|(?:\\x[\da-f]{2}){1,4096}|\\u[\da-f]{4}|\\u\{[\da-f]{1,5}\}|\+/gi;
const ANY_ESCAPE = /%[\da-f]{2}|\\x[\da-f]{2}|\\u[\da-f{]/gi;
const UNPRINTABLE = /[^\P{C}\t\r\n\p{Cf}]/u;
/** How many separators of a run are tried as the start of its base64, as in a URL's path. */
const MAX_STARTS = 6;

/** The base64, hex, percent and `\u` runs of a text that decode to readable text, in text order. */
export function decodedViews(text: string): DecodedView[] {
  const views: DecodedView[] = [];
  if (text.length < 6) return views;
  if (BASE64_LOOK.test(text)) addBase64(text, views);
  addHex(text, views);
  if (text.includes('%') || text.includes('\\')) addEscaped(text, views);
  return views.length > 1 ? views.sort((a, b) => a.start - b.start) : views;
}

function addBase64(text: string, views: DecodedView[]): void {
  BASE64_RUN.lastIndex = 0;
  for (let run = BASE64_RUN.exec(text); run; run = BASE64_RUN.exec(text)) {
    if (!BASE64_LOOK.test(run[0])) continue;
    const width = run[0].length;
    NEXT_LINE.lastIndex = BASE64_RUN.lastIndex;
    const line = width >= 60 && width % 4 === 0 ? NEXT_LINE.exec(text) : null;
    const gap = line?.[0][0] === '\r' ? 2 : 1;
    const wrappedEnd = line ? endOfWrapped(text, BASE64_RUN.lastIndex, width + gap) : 0;
    const wrapped = line && base64View(text, run.index, wrappedEnd, (at) => at + Math.floor(at / width) * gap);
    if (line) BASE64_RUN.lastIndex = wrappedEnd;
    if (wrapped) views.push(wrapped);
    else addBase64Parts(text, run.index, run[0], views);
  }
}

function endOfWrapped(text: string, from: number, lineLength: number): number {
  let end = from;
  NEXT_LINE.lastIndex = from;
  for (let line = NEXT_LINE.exec(text); line && line[0].length <= lineLength; line = NEXT_LINE.exec(text)) {
    end = NEXT_LINE.lastIndex;
    if (line[0].length < lineLength) break;
  }
  return end;
}

/** Separators belong to the base64 alphabets, so a run may hold a path or a prefix beside the encoded part. */
function addBase64Parts(text: string, offset: number, run: string, views: DecodedView[]): void {
  let start = offset;
  for (const [index, part] of run.split(/[/_-]/).entries()) {
    const tail = index < MAX_STARTS ? base64View(text, start, offset + run.length) : undefined;
    const view = tail ?? (part.length < run.length ? base64View(text, start, start + part.length) : undefined);
    if (view) views.push(view);
    if (tail) return;
    start += part.length + 1;
  }
}

function base64View(
  text: string,
  start: number,
  end: number,
  place = (at: number): number => at,
): DecodedView | undefined {
  if (end - start < 8) return undefined;
  const bytes = Buffer.from(text.slice(start, end), 'base64');
  return bytesView('base64', bytes, start, end, (byte) => start + place(Math.floor((byte * 4) / 3)));
}

function addHex(text: string, views: DecodedView[]): void {
  HEX_RUN.lastIndex = 0;
  for (let run = HEX_RUN.exec(text); run; run = HEX_RUN.exec(text)) {
    const [digits] = run;
    const start = run.index;
    // Most hex is an id, which its first bytes give away.
    if (!/^(?:[2-7][\da-f][ :]?|0[9ad][ :]?|[c-e][\da-f](?:[ :]?[89ab][\da-f]){1,2}[ :]?){3}/i.test(digits)) continue;
    const stride = digits[2] === ' ' || digits[2] === ':' ? 3 : 2;
    const bytes = Buffer.from(stride === 3 ? digits.replace(/[ :]/g, '') : digits, 'hex');
    const view = bytesView('hex', bytes, start, start + digits.length, (byte) => start + byte * stride);
    if (view) views.push(view);
  }
}

function bytesView(
  encoding: DecodedView['encoding'],
  bytes: Buffer,
  start: number,
  end: number,
  placeOfByte: (byte: number) => number,
): DecodedView | undefined {
  if (bytes.length < 4 || !isUtf8(bytes)) return undefined;
  const text = bytes.toString();
  if (UNPRINTABLE.test(text)) return undefined;
  let offsets: number[] | undefined;
  const place = (at: number): number => {
    if (at >= text.length) return end;
    if (text.length === bytes.length) return placeOfByte(at);
    offsets ??= byteOffsets(text);
    return placeOfByte(offsets[at] as number);
  };
  return { start, end, encoding, text, locate: (from, to) => ({ start: place(from), end: place(to) }) };
}

/** For each UTF-16 unit, where its character starts in UTF-8. */
function byteOffsets(text: string): number[] {
  const offsets: number[] = [];
  let byte = 0;
  for (const char of text) {
    for (let unit = 0; unit < char.length; unit++) offsets.push(byte);
    byte += Buffer.byteLength(char);
  }
  return offsets;
}

/** An escape stands among plain characters, so its view is the whole stretch between two spaces. */
function addEscaped(text: string, views: DecodedView[]): void {
  ANY_ESCAPE.lastIndex = 0;
  for (let found = ANY_ESCAPE.exec(text); found; found = ANY_ESCAPE.exec(text)) {
    let start = found.index;
    let end = start;
    while (text.charCodeAt(start - 1) > 32) start--;
    while (text.charCodeAt(end) > 32) end++;
    ANY_ESCAPE.lastIndex = end;
    const view = escapedView(text.slice(start, end), start, found[0][0] === '%' ? 'percent' : 'unicode');
    if (view.text.length < end - start) views.push(view);
  }
}

function escapedView(run: string, start: number, encoding: DecodedView['encoding']): DecodedView {
  const places: number[] = [];
  let copied = 0;
  const copyTo = (end: number): void => {
    for (; copied < end; copied++) places.push(start + copied);
  };
  const text = run.replace(ESCAPE, (written: string, at: number) => {
    const decoded = written === '+' && encoding === 'percent' ? ' ' : decodeEscape(written);
    if (decoded === undefined) return written;
    copyTo(at);
    const stride = written[0] === '%' ? 3 : written[1] === 'x' ? 4 : 0;
    for (const byte of byteOffsets(decoded)) places.push(start + at + byte * stride);
    copied += written.length;
    return decoded;
  });
  copyTo(run.length + 1);
  const locate: DecodedView['locate'] = (from, to) => ({ start: places[from] as number, end: places[to] as number });
  return { start, end: start + run.length, encoding, text, locate };
}

function decodeEscape(written: string): string | undefined {
  if (written === '+') return undefined;
  const digits = written.replace(/[%\\xu{}]/gi, '');
  if (/^\\u/i.test(written)) return String.fromCodePoint(Number.parseInt(digits, 16));
  const bytes = Buffer.from(digits, 'hex');
  return isUtf8(bytes) ? bytes.toString() : undefined;
}
