import { toLink } from './link-text';
import type { LinkedStep } from './linker';
import { settle, textSpan, valueSpan } from './lookup';
import { rank } from './rank';
import { findRewording } from './similar';
import { type Candidate, scanSink } from './sink';
import type { Link, Range, Source } from './types';

const MAX_SOURCES = 16;

/** The sources of a selection: part of a value, several values, or any text at all. */
export function traceRange(step: LinkedStep | undefined, range: Range): Link {
  const { field } = range;
  const start = Math.max(0, Math.min(range.start, field.text.length));
  const end = Math.max(start, Math.min(range.end, field.text.length));
  const text = field.text.slice(start, end);
  const sources = step && text.trim() !== '' ? sourcesOf(step, { field, start, end }, text) : [];
  return { field, start, end, text, match: sources[0]?.match ?? 'exact', sources };
}

function sourcesOf(step: LinkedStep, range: Range, text: string): Source[] {
  const start = range.start + text.length - text.trimStart().length;
  const end = start + text.trim().length;
  const touched = step.links.filter((link) => link.field === range.field && link.start < end && start < link.end);
  const around = touched.find((link) => link.start <= start && end <= link.end);
  if (around?.sources.length) return around.sources.map((source) => narrowed(source, around, start, end));

  const { same, similar } = search(step, text.trim(), touched.length === 0);
  const asSources = (candidates: Candidate[]): Source[] => toLink(range.field, { start, end, candidates }).sources;
  // Each value's best source comes before any value's second.
  const covered = (link: Link): number => Math.min(link.end, end) - Math.max(link.start, start);
  const links = touched.toSorted((a, b) => covered(b) - covered(a));
  const all = [
    ...asSources(same),
    ...links.flatMap(({ sources }) => sources.slice(0, 1)),
    ...asSources(similar),
    ...links.flatMap(({ sources }) => sources.slice(1)),
  ];
  const sources: Source[] = [];
  for (const source of all) {
    const isKnown = sources.some(
      (known) => known.field === source.field && known.start < source.end && source.start < known.end,
    );
    if (!isKnown && sources.push(source) === MAX_SOURCES) break;
  }
  return sources;
}

/** The part of a link's source that a selection inside the link stands for, where the text allows telling. */
function narrowed(source: Source, link: Link, start: number, end: number): Source {
  if (end - start === link.text.length || source.kind === 'context') return source;
  const selected = link.field.text.slice(start, end).toLowerCase();
  const whole = source.field.text.slice(source.start, source.end).toLowerCase();
  if (whole.length !== source.end - source.start) return source;
  const at = whole.startsWith(selected, start - link.start) ? start - link.start : whole.indexOf(selected);
  return at < 0 ? source : { ...source, start: source.start + at, end: source.start + at + end - start };
}

function search(
  { scope, history }: LinkedStep,
  text: string,
  mayScan: boolean,
): { same: Candidate[]; similar: Candidate[] } {
  const sink = scanSink(scope, text, true);
  if (sink.last === 1) return { same: [], similar: [] };
  const value = sink.values.find(({ first, last }) => first === 1 && last === sink.last);
  const span = value ? valueSpan(sink, value) : textSpan(sink, 1, sink.last);
  // The index knows neither common words nor parts of words.
  const sought = text.slice(span.start, span.end);
  const isScanned = span.candidates.length === 0 && mayScan && !value;
  for (const passage of isScanned ? scope.index.scan(sought, scope.before, MAX_SOURCES) : []) {
    const start = passage.text.indexOf(sought);
    span.candidates.push({ passage, start, end: start + sought.length, match: 'exact', isWhole: false, score: 0 });
  }
  rank(sink, [span], history);
  settle(text, span);
  const rewording = span.candidates.length === 0 ? findRewording(sink, 1, sink.last) : undefined;
  return { same: span.candidates, similar: rewording ? [rewording.candidate] : [] };
}
