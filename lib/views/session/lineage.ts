import type { Range } from '@/lib/lineage/types';
import { maskedText } from './fields';
import { viewPlace, viewSource } from './places';
import type { PlaceView, SourceView, ViewedSession } from './types';

const MOST_SOURCES = 20;
const MOST_HOPS = 12;

/** Where a range of a reply or an argument came from. */
export interface LineageView {
  selected: PlaceView;
  /** Likeliest origin first. Empty when the text is unsourced. */
  sources: SourceView[];
  totalSources: number;
  /** Index of the source that `chain` leads back from. */
  followed: number;
  /** Nearest first: an argument that fed the call before, and where that came from. */
  chain: { argument: PlaceView; source?: SourceView }[];
  /** When a selection has no one source: the fragments inside it that do. */
  parts: { fragment: PlaceView; source: SourceView }[];
}

/** Tracing a masked value piece by piece would spell it out, by the visible text that each piece matches. */
function withWholeMasks(viewed: ViewedSession, { field, start, end }: Range): Range {
  const masked = maskedText(viewed, field);
  const cutsMask = (at: number): boolean => masked[at] !== field.text[at] && masked[at - 1] !== field.text[at - 1];
  while (cutsMask(start)) start--;
  while (cutsMask(end)) end++;
  return { field, start, end };
}

export function viewLineage(viewed: ViewedSession, selected: Range, follow = 0): LineageView {
  const range = withWholeMasks(viewed, selected);
  const { lineage } = viewed;
  const links = lineage
    .linksOf(range.field.step)
    .filter((link) => link.field === range.field && link.start < range.end && link.end > range.start);
  // An underlined fragment keeps the sources that its underline promised.
  const { sources } =
    links.find(({ start, end }) => start === range.start && end === range.end) ?? lineage.trace(range);
  const followed = follow < Math.min(sources.length, MOST_SOURCES) ? follow : 0;
  const chosen = sources[followed];
  return {
    selected: viewPlace(viewed, range, 'brief'),
    sources: sources
      .slice(0, MOST_SOURCES)
      .map((source) => viewSource(viewed, source, source === chosen ? 'full' : 'brief')),
    totalSources: sources.length,
    followed,
    chain: (chosen ? lineage.chainOf(chosen) : []).slice(0, MOST_HOPS).map((link) => ({
      argument: viewPlace(viewed, link, 'brief'),
      source: link.sources[0] && viewSource(viewed, link.sources[0], 'brief'),
    })),
    parts: links
      .filter(
        ({ start, end }) =>
          (start !== range.start || end !== range.end) && (!chosen || (start >= range.start && end <= range.end)),
      )
      .slice(0, MOST_SOURCES)
      .flatMap((link) =>
        link.sources[0]
          ? { fragment: viewPlace(viewed, link, 'brief'), source: viewSource(viewed, link.sources[0], 'brief') }
          : [],
      ),
  };
}
