import type { MatchKind, Range } from '@/lib/lineage/types';
import { viewPlace } from './places';
import type { PlaceView, ViewedSession } from './types';

const USES_A_PAGE = 50;

export interface UseView extends PlaceView {
  match: MatchKind;
  /** False when another field holds the same text and is the likelier origin. */
  likeliest: boolean;
}

/** Where a range of a source went: the replies and arguments that hold it, in order. */
export interface UsesView {
  selected: PlaceView;
  items: UseView[];
  total: number;
  nextCursor: string | null;
}

function overlaps(source: Range, { field, start, end }: Range): boolean {
  // A context field is the same one wherever it is declared.
  if (field.step.kind === 'context') return source.field.step.kind === 'context' && source.field.path === field.path;
  return source.field === field && source.start < end && source.end > start;
}

export function viewUses(viewed: ViewedSession, range: Range, cursor = 0): UsesView {
  const uses = viewed.lineage.usesOf(range.field).flatMap((link) => {
    const source = link.sources.find((candidate) => overlaps(candidate, range));
    return source ? { link, source } : [];
  });
  const next = cursor + USES_A_PAGE;
  return {
    selected: viewPlace(viewed, range, 'brief'),
    items: uses.slice(cursor, next).map(({ link, source }) => ({
      ...viewPlace(viewed, link, 'brief'),
      match: source.match,
      likeliest: link.sources[0]?.field === source.field,
    })),
    total: uses.length,
    nextCursor: next < uses.length ? String(next) : null,
  };
}
