import { squash } from '@/lib/lineage/fold';
import type { Field } from '@/lib/lineage/types';
import { type CopyFinder, splitCopies } from '@/lib/sensitive/known-values';
import { unescaped } from '@/lib/sensitive/views';
import type { Step } from '@/lib/session/types';
import { wholeText } from '@/lib/session/whole-text';
import type { TextRange } from '@/lib/views/excerpt';
import type { ViewedSession } from '@/lib/views/session/types';
import type { Query } from './types';

/** The first copy in a step. Without a field it runs over the step's own syntax, and the range is of `wholeText`. */
export interface Place extends TextRange {
  step: Step;
  field?: Field;
  isEncoded: boolean;
}

export interface Matched {
  places: Place[];
  /** The kind of id or name that matches, when no text does. */
  named?: string;
}

type Shown = (text: string) => string;

function placeIn({ lineage }: ViewedSession, step: Step, find: CopyFinder, shown: Shown): Place | undefined {
  const whole = shown(wholeText(step));
  const view = whole.includes('\\') ? unescaped(whole) : undefined;
  const [read] = view ? find(view.text).map((copy) => ({ ...copy, ...view.origin(copy) })) : [];
  const anywhere = read ?? find(whole)[0];
  if (!anywhere && step.kind !== 'tool_call') return undefined;

  const fields = lineage.fieldsOf(step);
  for (const field of anywhere ? fields : []) {
    const [copy] = find(shown(field.text));
    if (copy) return { step, field, start: copy.start, end: copy.end, isEncoded: copy.match === 'decoded' };
  }
  if (anywhere) return { step, start: anywhere.start, end: anywhere.end, isEncoded: anywhere.match === 'decoded' };
  const readable = fields.length > 1 ? fields.map((field) => ({ ...field, text: shown(field.text) })) : [];
  const piece = splitCopies(readable, find)[0]?.pieces[0];
  return piece && { ...piece, step, field: fields[readable.indexOf(piece.field)], isEncoded: true };
}

function nameIn({ session }: ViewedSession, { text }: Query, find: CopyFinder, shown: Shown): string | undefined {
  const wanted = squash(text);
  const holds = (id: string | undefined): boolean => id !== undefined && find(shown(id)).length > 0;
  const is = (id: string | undefined): boolean => wanted !== '' && id !== undefined && squash(id) === wanted;
  const shows = (id: string | undefined): boolean => is(id) && is(shown(id ?? ''));
  const { id, userId, traceIds, steps } = session;
  if (traceIds.some(is)) return 'Trace id';
  if (!traceIds.includes(id) && holds(id)) return 'Session id';
  if (holds(userId)) return 'User id';
  if (steps.some(({ spanId }) => is(spanId))) return 'Span id';
  if (steps.some((step) => 'callId' in step && shows(step.callId))) return 'Call id';
  return steps.some((step) => step.kind === 'tool_call' && shows(step.tool)) ? 'Tool name' : undefined;
}

/** Where a session holds the query. A masked query sees each text only as the pages show it. */
export function matchSession(viewed: ViewedSession, query: Query, find: CopyFinder): Matched | undefined {
  const shown: Shown = query.isMasked ? viewed.mask : (text) => text;
  const places = viewed.session.steps.flatMap((step) => placeIn(viewed, step, find, shown) ?? []);
  const named = places.length === 0 ? nameIn(viewed, query, find, shown) : undefined;
  return places.length > 0 || named ? { places, named } : undefined;
}
