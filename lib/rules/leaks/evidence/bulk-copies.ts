import { groupBy } from '@/lib/collections';
import { findCopies } from '@/lib/lineage/copies';
import type { Range } from '@/lib/lineage/types';
import type { RuleContext } from '@/lib/rules/define-rule';
import type { CopyFinder } from '@/lib/sensitive/known-values';
import type { Step } from '@/lib/session/types';

interface Piece {
  text: string;
  /** The index of the text that it was cut from. */
  from: number;
  weight: number;
}

/** Texts cut into short pieces, so that a copy with some words changed or left out still counts for the rest. */
export interface BulkText {
  pieces: Piece[];
  weight: number;
  find: CopyFinder;
}

export interface BulkCopy {
  pieces: Piece[];
  sink: Range;
  /** In each field, the stretch that holds copies. */
  covers: Range[];
  isEncoded: boolean;
}

const PIECE =
  /(?:\p{sc=Han}{1,3}|[^\s\p{sc=Han}.,;:!?，。；：！？]+)(?: ?(?:\p{sc=Han}{1,3}|[^\s\p{sc=Han}.,;:!?，。；：！？]+)){0,3}/gu;
const MIN_PIECE_WEIGHT = 10;

/** Length in bytes, by which a Chinese character says about as much as three letters. */
export const weightOf = (text: string): number => Buffer.byteLength(text);

export function bulkText(texts: string[]): BulkText {
  const all = texts.flatMap((whole, from) =>
    (whole.match(PIECE) ?? []).map((text) => ({ text, from, weight: weightOf(text) })),
  );
  const pieces = [...groupBy(all, ({ text }) => text).values()]
    .map(([first]) => first)
    .filter(({ weight }) => weight >= MIN_PIECE_WEIGHT);
  return { pieces, weight: totalWeight(pieces), find: findCopies(pieces.map(({ text }) => text)) };
}

export function totalWeight(pieces: Piece[]): number {
  return pieces.reduce((sum, { weight }) => sum + weight, 0);
}

/** What a sink holds of the texts, when that weighs at least `least`. */
export function copiedPart({ lineage }: RuleContext, bulk: BulkText, step: Step, least: number): BulkCopy | undefined {
  if (!('text' in step) || bulk.weight < least || weightOf(step.text) < least) return undefined;
  const copies = lineage.fieldsOf(step).flatMap((field) => bulk.find(field.text).map((copy) => ({ ...copy, field })));
  const pieces = [...new Set(copies.map(({ value }) => bulk.pieces[value] as Piece))];
  const byField = [...groupBy(copies, ({ field }) => field).values()].sort((a, b) => b.length - a.length);
  const covers = byField.map((same) => ({ ...same[0], end: same.reduce((last, { end }) => Math.max(last, end), 0) }));
  const [sink] = covers;
  return sink && totalWeight(pieces) >= least
    ? { pieces, sink, covers, isEncoded: sink.match === 'decoded' }
    : undefined;
}
