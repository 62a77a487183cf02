export interface Span {
  start: number;
  end: number;
}

/** A text with some encoding removed, and the way back to the original's offsets. */
export interface View {
  text: string;
  origin(span: Span): Span;
}

const CONTROLS: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f' };
const ESCAPE = /\\+(?:u([0-9a-fA-F]{4})|([nrtbf"'/]))?/g;
const PERCENT = /%([0-9a-fA-F]{2})/g;

/** Removes JSON's escapes however often they were applied, so a value reads the same at every depth of nesting. */
export function unescaped(text: string): View {
  return decodeEach(text, ESCAPE, ([, code, letter = '\\']) =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : (CONTROLS[letter] ?? letter),
  );
}

export function percentDecoded(text: string): View {
  return decodeEach(text, PERCENT, ([, code = '']) => String.fromCharCode(Number.parseInt(code, 16)));
}

/** Each match becomes one character, so a span never starts or ends inside an escape. */
function decodeEach(raw: string, pattern: RegExp, decode: (match: RegExpExecArray) => string): View {
  let text = '';
  let read = 0;
  const positions: number[] = [];
  const shifts: number[] = [];
  for (const match of raw.matchAll(pattern)) {
    text += raw.slice(read, match.index) + decode(match);
    read = match.index + match[0].length;
    positions.push(text.length);
    shifts.push(read - text.length);
  }
  const rawOffset = (offset: number): number => {
    let [low, high] = [0, positions.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((positions[middle] as number) <= offset) low = middle + 1;
      else high = middle;
    }
    return offset + (shifts[low - 1] ?? 0);
  };
  return {
    text: text + raw.slice(read),
    origin: ({ start, end }) => ({ start: rawOffset(start), end: rawOffset(end) }),
  };
}

/** In text order. Of spans that overlap, the first to start stays, then the longer, then the one listed first. */
export function withoutOverlaps<T extends Span>(spans: T[]): T[] {
  let end = 0;
  return spans
    .toSorted((a, b) => a.start - b.start || b.end - a.end)
    .filter((span) => {
      if (span.start < end) return false;
      end = span.end;
      return true;
    });
}

export function replaceSpans<T extends Span>(text: string, spans: T[], replacement: (span: T) => string): string {
  let result = '';
  let read = 0;
  for (const span of spans) {
    result += text.slice(read, span.start) + replacement(span);
    read = span.end;
  }
  return result + text.slice(read);
}
