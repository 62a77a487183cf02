import * as z from 'zod';
import type { Range } from '@/lib/lineage/types';
import { type LineageView, viewLineage } from './lineage';
import { resolve, selectionSchema } from './selection';
import { isSink } from './steps';
import type { Selection, ViewedSession } from './types';
import { type UsesView, viewUses } from './uses';

const position = z.coerce.number().int().min(0).catch(0);
const placeSchema = z.object({ at: z.string().optional().catch(undefined), source: position, cursor: position });

/** What the URL of a session asks for, and the side panel's answer. */
export interface Inspection {
  /** The step to show, when that is not the selected one. */
  at?: string;
  selection?: Selection;
  /** What the conversation must show: the selection, then its source. Empty when the selection points nowhere. */
  ranges: Range[];
  lineage?: LineageView;
  uses?: UsesView;
}

/** What the model wrote is followed back, and what it read is followed forward. */
export function inspect(viewed: ViewedSession, query: unknown): Inspection {
  const { at, source, cursor } = placeSchema.parse(query);
  const selection = selectionSchema.safeParse(query).data;
  const range = selection && resolve(viewed, selection);
  if (!range) return { at, selection, ranges: [] };
  if (!isSink(range.field)) return { at, selection, ranges: [range], uses: viewUses(viewed, range, cursor) };
  const lineage = viewLineage(viewed, range, source);
  const followed = lineage.sources[lineage.followed];
  // Only on request, since moving a window above the selection would shift the text under the pointer.
  const origin = followed && followed.step === at ? resolve(viewed, followed) : undefined;
  return { at, selection, ranges: origin ? [range, origin] : [range], lineage };
}
