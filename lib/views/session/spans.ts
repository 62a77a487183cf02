import * as z from 'zod';
import type { Access } from '@/lib/access/access';
import { loadSessionTelemetry, type OpenSession } from '@/lib/analysis/open-session';
import type { Page } from '@/lib/db/cursor';
import type { LogRecord } from '@/lib/otlp/types';
import { spansOfSession } from '@/lib/session/spans-of-session';
import { type SpanView, VALUE_PAGE, type ValueWindow, viewSpan } from './span';
import { type PlacedSpan, placeSpans, type TraceView, viewTrace } from './waterfall';

const ROWS_A_PAGE = 300;
const TRACES_A_PAGE = 25;

export const spansQuerySchema = z.object({
  /** The position of a trace in the session, and of a span in that trace. */
  cursor: z
    .string()
    .regex(/^\d{1,9}-\d{1,9}$/)
    .optional(),
  trace: z.string().optional(),
  span: z.string().optional(),
  value: z.coerce.number().int().min(0).default(0),
});

interface PlacedTrace {
  placed: PlacedSpan[];
  logs: LogRecord[];
}

async function loadPlaced(
  access: Access,
  { session }: OpenSession,
  traceIds: string[],
): Promise<Map<string | undefined, PlacedTrace>> {
  const traces = (await loadSessionTelemetry(access, traceIds)).map((trace) => spansOfSession(trace, session.id));
  return new Map(traces.map(({ spans, logs }) => [spans[0]?.traceId, { placed: placeSpans(spans), logs }]));
}

/** Reads only the traces of one page. */
export async function viewWaterfall(access: Access, opened: OpenSession, cursor = '0-0'): Promise<Page<TraceView>> {
  const [firstTrace = 0, firstRow = 0] = cursor.split('-').map(Number);
  const traceIds = opened.session.traceIds.slice(firstTrace, firstTrace + TRACES_A_PAGE);
  const traces = await loadPlaced(access, opened, traceIds);
  const items: TraceView[] = [];
  let room = ROWS_A_PAGE;
  for (const [index, traceId] of traceIds.entries()) {
    const placed = traces.get(traceId)?.placed ?? [];
    const first = index === 0 ? firstRow : 0;
    if (room > 0 && placed.length > first) items.push(viewTrace(traceId, placed, first, room, opened.mask));
    if (placed.length - first > room) return { items, nextCursor: `${firstTrace + index}-${first + room}` };
    room -= Math.max(0, placed.length - first);
  }
  const next = firstTrace + TRACES_A_PAGE;
  return { items, nextCursor: next < opened.session.traceIds.length ? `${next}-0` : null };
}

export async function viewRawSpan(
  access: Access,
  opened: OpenSession,
  traceId: string,
  id: string,
  window: Partial<ValueWindow>,
): Promise<SpanView | undefined> {
  if (!opened.session.traceIds.includes(traceId)) return undefined;
  const trace = (await loadPlaced(access, opened, [traceId])).get(traceId);
  const row = trace?.placed.find((candidate) => candidate.id === id);
  if (!trace || !row) return undefined;
  const logs = trace.logs.filter(({ spanId }) => spanId === row.span.spanId);
  return viewSpan(row, logs, { ...VALUE_PAGE, ...window }, opened.mask);
}
