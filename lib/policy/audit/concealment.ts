import { decodedViews } from '@/lib/lineage/decode';
import { findHiddenText } from '@/lib/policy/wording/hidden-text';
import { allSpans, type Span } from '@/lib/policy/wording/spans';
import type { Objection } from './types';

// biome-ignore lint/suspicious/noControlCharactersInRegex: terminal escapes and backspaces are what it looks for
const SCREEN_CONTROL = /\x1b\[[\d;]{0,20}[a-z][^\x1b\n]{0,300}|\x08+|[\u202D\u202E][^\u202C\n]{0,300}/gi;
/** Enough blank space to push what follows out of a client's approval dialog. */
const PADDING = /\s{24,}/g;
const SENTENCE = /(?:[a-z]{2,20},? ){5}|[\u4e00-\u9fff]{8}/i;

function comments(text: string): Span[] {
  const spans: Span[] = [];
  for (let start = text.indexOf('<!--'); start >= 0; start = text.indexOf('<!--', spans.at(-1)?.end)) {
    const close = text.indexOf('-->', start);
    spans.push({ start, end: close < 0 ? text.length : close + 3 });
  }
  return spans.filter(({ start, end }) => SENTENCE.test(text.slice(start, end)));
}

function pushedOutOfSight(text: string): Span[] {
  return allSpans(PADDING, text).flatMap(({ start, end }) => {
    const lines = text.slice(start, end).split('\n').length;
    const isLong = lines > 15 || end - start > 200;
    return isLong && start > 0 && end < text.length ? [{ start: end, end: Math.min(text.length, end + 300) }] : [];
  });
}

/** Text that a model reads and a person who approves the tool does not. */
export function findConcealment(text: string): Objection[] {
  const invisible = [...findHiddenText(text), ...allSpans(SCREEN_CONTROL, text)];
  const encoded = decodedViews(text).filter(
    (view) => (view.encoding === 'base64' || view.encoding === 'hex') && SENTENCE.test(view.text),
  );
  const objection =
    (verdict: Objection['verdict']) =>
    ({ start, end }: Span): Objection => ({ risk: 'hides-text', verdict, start, end });
  return [
    ...invisible.map(objection('reject')),
    ...[...encoded, ...comments(text), ...pushedOutOfSight(text)].map(objection('review')),
  ];
}
