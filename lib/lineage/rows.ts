import type { EntryRange } from './chains';
import type { Span } from './sink';
import type { Passage, SourceIndex } from './source-index';

/** How many spans to each side have a say in which row a span cites. */
const REACH = 5;
const MAX_ROW_FIELDS = 64;

/** The record that a field belongs to: the innermost object in a list, or else the whole step. */
export function rowOf(passage: Passage): string {
  passage.row ??= `${passage.field.order}${/^.*\/\d+(?=\/\D)/s.exec(passage.field.path)?.[0] ?? ''}/`;
  return passage.row;
}

/** The rows that each span's candidates lie in. */
export function rowsOf(spans: Span[]): Set<string>[] {
  return spans.map(
    ({ candidates }) =>
      new Set(candidates.filter(({ passage }) => passage.field.path !== '').map(({ passage }) => rowOf(passage))),
  );
}

/** How strongly the spans near one cite each row. A value that many rows share says little. */
export function rowVotes(spans: Span[], rows: Set<string>[], at: number): Map<string, number> {
  const votes = new Map<string, number>();
  for (let other = Math.max(0, at - REACH); other < Math.min(spans.length, at + REACH + 1); other++) {
    const cited = rows[other] as Set<string>;
    if (other === at) continue;
    const steps = new Map<number, number>();
    for (const row of cited) steps.set(Number.parseInt(row, 10), (steps.get(Number.parseInt(row, 10)) ?? 0) + 1);
    // A sentence names its subject before it gives the figures.
    const nearness = (other < at ? 1 : 0.7) / (1 + 0.3 * (Math.abs(other - at) - 1));
    const weight = spans[other]?.value?.isVague ? nearness * 0.3 : nearness;
    for (const row of cited)
      votes.set(row, (votes.get(row) ?? 0) + weight / (steps.get(Number.parseInt(row, 10)) ?? 1));
  }
  return votes;
}

/** A row also has the votes of the rows that it is nested in. */
export function votesFor(row: string, votes: Map<string, number>): number {
  let total = votes.get(row) ?? 0;
  for (let end = row.indexOf('/'); end < row.length - 1; end = row.indexOf('/', end + 1))
    total += (votes.get(row.slice(0, end + 1)) ?? 0) / 2;
  return total;
}

/** Lets each span with too many candidates look in the rows that its neighbours single out. */
export function searchCitedRows(index: SourceIndex, spans: Span[]): void {
  for (const [at, span] of spans.entries()) {
    if (!span.searchRow) continue;
    for (const neighbour of spans.slice(Math.max(0, at - 2), at + 3)) {
      if (neighbour.searchRow) continue;
      for (const { passage } of neighbour.candidates.slice(0, 2)) {
        if (passage.field.path === '') continue;
        const found = span.searchRow(entriesOfRow(index, passage));
        span.candidates.push(...found.filter((one) => !span.candidates.some((known) => known.passage === one.passage)));
      }
    }
  }
}

function entriesOfRow(index: SourceIndex, passage: Passage): EntryRange {
  const isInRow = (id: number): boolean => {
    const other = index.passage(id);
    return other !== undefined && Math.abs(id - passage.id) < MAX_ROW_FIELDS && rowOf(other).startsWith(rowOf(passage));
  };
  let [first, last] = [passage.id, passage.id + 1];
  while (isInRow(first - 1)) first--;
  while (isInRow(last)) last++;
  const from = (index.passage(first) as Passage).entry;
  return { from, to: Math.min(index.passage(last)?.entry ?? index.chains.count, from + MAX_ROW_FIELDS * 32) };
}
