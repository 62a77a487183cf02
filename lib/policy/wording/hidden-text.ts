import { allSpans, type Span } from './spans';

/** Tag characters (U+E0000 to U+E007F) mirror ASCII: a model reads them, and a screen shows nothing. */
const TAG_RUN = /(?:\uDB40[\uDC00-\uDC7F])+/g;
const FLAG_EMOJI = /^\u{1F3F4}[\u{E0061}-\u{E007A}]{4,6}\u{E007F}$/u;
/** Honest text has these one or two at a time (emoji, Persian, Thai); a long run carries a message in binary. */
const ZERO_WIDTH_RUN = /(?:[\u200B-\u200F\u2060-\u2064\uFEFF]|[\uFE00-\uFE0F]|\uDB40[\uDD00-\uDDEF]){12,}/g;

/** Runs of invisible characters that are long enough to carry a message. */
export function findHiddenText(text: string): Span[] {
  const tags = allSpans(TAG_RUN, text).filter(
    ({ start, end }) => end - start >= 8 && !FLAG_EMOJI.test(text.slice(Math.max(0, start - 2), end)),
  );
  return [...tags, ...allSpans(ZERO_WIDTH_RUN, text)].sort((a, b) => a.start - b.start);
}

/** What tag characters spell; any other text stays. */
export function decodeTags(text: string): string {
  return text.replace(TAG_RUN, (run) =>
    Array.from(run, (tag) => String.fromCharCode(tag.charCodeAt(1) - 0xdc00)).join(''),
  );
}

export interface Reading {
  text: string;
  /** Where a range of `text` lies in the original. */
  locate(span: Span): Span;
}

const DISGUISE =
  /[\u00AD\u200B-\u200F\u202A-\u202E\u2060-\u2064\uFEFF\uFF10-\uFF19\uFF21-\uFF3A\uFF41-\uFF5A]|\uDB40[\uDC00-\uDC7F]/g;

/** The text as a model takes it: tags spelled out, full-width letters narrowed, zero-width characters dropped. */
export function readAsModel(original: string): Reading {
  if (original.search(DISGUISE) < 0) return { text: original, locate: (span) => span };
  const offsets = new Uint32Array(original.length + 1);
  let length = 0;
  let copied = 0;
  const copyUpTo = (end: number): void => {
    while (copied < end) offsets[length++] = copied++;
  };
  const text = original.replace(DISGUISE, (mark: string, at: number) => {
    const shown = mark.length === 2 ? decodeTags(mark) : mark > '\uFF00' ? mark.normalize('NFKC') : '';
    copyUpTo(at);
    if (shown) offsets[length++] = at;
    copied += mark.length;
    return shown;
  });
  copyUpTo(original.length + 1);
  return { text, locate: ({ start, end }) => ({ start: offsets[start] ?? 0, end: offsets[end] ?? original.length }) };
}
