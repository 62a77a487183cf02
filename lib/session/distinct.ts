import { compareText, groupBy } from '@/lib/collections';
import { writeJson } from '@/lib/dialects/reading/json';
import type { RecordedEvent, RecordedSpan } from '@/lib/dialects/types';
import type { LogRecord, Span, Telemetry } from '@/lib/otlp/types';
import { textKey } from './text-key';

/** Of the sender only its name counts, since a relay may add resource attributes to a resend. */
function contentOf({ resource, scopeName, ...content }: Span | LogRecord): string {
  return textKey(writeJson([resource['service.name'], content], { sortKeys: true }));
}

function versionsOf(copies: Span[]): Span[] {
  if (copies.length === 1) return copies;
  const versions = new Map(copies.map((span) => [contentOf(span), span]));
  return [...versions].sort(([a], [b]) => compareText(a, b)).map(([, span]) => span);
}

/** Drops resends. An id that came with two contents keeps both. The order, by start, does not depend on arrival. */
export function distinctSpans(spans: Span[]): Span[] {
  return [...groupBy(spans, ({ traceId, spanId }) => traceId + spanId).values()]
    .flatMap(versionsOf)
    .sort((a, b) => a.start - b.start || compareText(a.traceId, b.traceId) || compareText(a.spanId, b.spanId));
}

/**
 * Log records have no id, so a resend cannot be told from a message said twice. Keeping the last copy leaves the
 * newest messages in place, and the earlier ones are known from earlier calls.
 */
export function distinctLogs(logs: LogRecord[]): LogRecord[] {
  const distinct = new Map<string, LogRecord>();
  for (const log of logs) {
    const content = contentOf(log);
    distinct.delete(content);
    distinct.set(content, log);
  }
  return [...distinct.values()].sort((a, b) => a.time - b.time);
}

function toEvent({ eventName, time, attributes, droppedAttributes, body }: LogRecord): RecordedEvent {
  const name = eventName || attributes['event.name'];
  return { name: typeof name === 'string' ? name : '', time, attributes, droppedAttributes, body };
}

/** Carries log records whose span has not arrived, and may never. */
function standIn(logs: LogRecord[]): RecordedSpan {
  const { traceId, spanId, resource, scopeName, time } = logs[0] as LogRecord;
  return {
    ...{ traceId, spanId, resource, scopeName, parentSpanId: '', name: '', kind: 0, statusCode: 0, statusMessage: '' },
    ...{ start: time, end: logs.at(-1)?.time ?? time, droppedAttributes: 0, droppedEvents: 0 },
    attributes: Object.create(null),
    events: logs.map(toEvent),
  };
}

export interface TraceRecord {
  span: RecordedSpan;
  /** The span as it was sent. Absent when only its log records were. */
  sent?: Span;
}

/** One trace's distinct spans in order of start, each with its log records among its events. */
export function recordsOf(trace: Telemetry): TraceRecord[] {
  const spans = distinctSpans(trace.spans);
  if (trace.logs.length === 0) return spans.map((span) => ({ span, sent: span }));
  const logsBySpan = groupBy(distinctLogs(trace.logs), ({ spanId }) => spanId);
  const records: TraceRecord[] = spans.map((sent) => {
    const logs = logsBySpan.get(sent.spanId);
    return { span: logs ? { ...sent, events: sent.events.concat(logs.map(toEvent)) } : sent, sent };
  });
  for (const { spanId } of spans) logsBySpan.delete(spanId);
  for (const logs of logsBySpan.values()) records.push({ span: standIn(logs) });
  return records.sort((a, b) => a.span.start - b.span.start || compareText(a.span.spanId, b.span.spanId));
}
