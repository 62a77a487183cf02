import type { Attributes, AttributeValue, LogRecord } from '@/lib/otlp/types';
import type { Masked } from '@/lib/sensitive/mask';
import { type Excerpt, excerptFrom } from '../excerpt';
import type { Mask } from './types';
import { type PlacedSpan, type SpanRow, viewSpanRow } from './waterfall';

export interface RawGroup {
  kind: 'attributes' | 'event' | 'log' | 'resource';
  name?: Masked;
  time?: number;
  /** `position` counts through all the groups of a span. */
  values: { position: number; key: Masked; value: Excerpt }[];
}

/** A span as it was sent. */
export interface SpanView extends SpanRow {
  traceId: string;
  kind: string;
  status: string;
  statusMessage: Excerpt;
  scope: Masked;
  dropped: { attributes: number; events: number };
  groups: RawGroup[];
  /** Where the next values start, when there are more than one page holds. */
  nextValue: number | null;
}

/** Which values to show, and from which character of the first. */
export interface ValueWindow {
  first: number;
  count: number;
  offset: number;
  size: number;
}

export const VALUE_PAGE = { first: 0, count: 200, offset: 0, size: 600 };
const KINDS = ['unspecified', 'internal', 'server', 'client', 'producer', 'consumer'];
const STATUSES = ['unset', 'ok', 'error'];

interface Group {
  kind: RawGroup['kind'];
  name?: string;
  time?: number;
  entries: [string, AttributeValue | undefined][];
}

function groupsOf({ span }: PlacedSpan, logs: LogRecord[]): Group[] {
  const entries = (attributes: Attributes): Group['entries'] => Object.entries(attributes);
  return [
    { kind: 'attributes', entries: entries(span.attributes) },
    ...span.events.map(
      ({ name, time, attributes }): Group => ({ kind: 'event', name, time, entries: entries(attributes) }),
    ),
    ...logs.map(
      ({ eventName, time, body, attributes }): Group => ({
        kind: 'log',
        name: eventName,
        time,
        entries: [['body', body], ...entries(attributes)],
      }),
    ),
    { kind: 'resource', entries: entries(span.resource) },
  ];
}

const asText = (value: AttributeValue | undefined): string =>
  typeof value === 'string' ? value : JSON.stringify(value ?? null);

export function viewSpan(placed: PlacedSpan, logs: LogRecord[], window: ValueWindow, mask: Mask): SpanView {
  const { span } = placed;
  const last = window.first + window.count;
  const groups: RawGroup[] = [];
  let position = 0;
  for (const { kind, name, time, entries } of groupsOf(placed, logs)) {
    const skipped = Math.max(0, window.first - position);
    const values = entries.slice(skipped, Math.max(0, last - position)).map(([key, value], index) => ({
      position: position + skipped + index,
      key: mask(key),
      value: excerptFrom(mask(asText(value)), window.offset, window.size),
    }));
    const isBareEvent = kind === 'event' && entries.length === 0 && position >= window.first && position < last;
    if (values.length > 0 || isBareEvent) groups.push({ kind, name: name ? mask(name) : undefined, time, values });
    position += entries.length;
  }
  return {
    ...viewSpanRow(placed, mask),
    traceId: span.traceId,
    kind: KINDS[span.kind] ?? String(span.kind),
    status: STATUSES[span.statusCode] ?? String(span.statusCode),
    statusMessage: excerptFrom(mask(span.statusMessage), 0, 4000),
    scope: mask(span.scopeName),
    dropped: { attributes: span.droppedAttributes, events: span.droppedEvents },
    groups,
    nextValue: position > last ? last : null,
  };
}
