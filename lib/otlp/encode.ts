import type { Attributes, AttributeValue, Span } from './types';

function toValue(value: AttributeValue | undefined): object {
  if (typeof value === 'string') return { stringValue: value };
  if (typeof value === 'boolean') return { boolValue: value };
  if (typeof value === 'number') return Number.isSafeInteger(value) ? { intValue: value } : { doubleValue: value };
  if (Array.isArray(value)) return { arrayValue: { values: value.map(toValue) } };
  return value ? { kvlistValue: { values: toPairs(value) } } : {};
}

function toPairs(attributes: Attributes): object[] {
  return Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ({ key, value: toValue(value) }));
}

function toNanoseconds(milliseconds: number): string {
  return String(BigInt(Math.max(0, Math.round(milliseconds * 1000))) * 1000n);
}

function toJsonSpan(span: Span): object {
  return {
    traceId: span.traceId,
    spanId: span.spanId,
    parentSpanId: span.parentSpanId,
    name: span.name,
    kind: span.kind,
    startTimeUnixNano: toNanoseconds(span.start),
    endTimeUnixNano: toNanoseconds(span.end),
    attributes: toPairs(span.attributes),
    droppedAttributesCount: span.droppedAttributes,
    events: span.events.map((event) => ({
      name: event.name,
      timeUnixNano: toNanoseconds(event.time),
      attributes: toPairs(event.attributes),
      droppedAttributesCount: event.droppedAttributes,
    })),
    droppedEventsCount: span.droppedEvents,
    status: { code: span.statusCode, message: span.statusMessage },
  };
}

/** An OTLP/JSON trace request. */
export function toJsonRequest(spans: Span[]): object {
  const groups: { sender: Span; spans: object[] }[] = [];
  for (const span of spans) {
    const last = groups.at(-1);
    if (last?.sender.resource === span.resource && last.sender.scopeName === span.scopeName) {
      last.spans.push(toJsonSpan(span));
    } else groups.push({ sender: span, spans: [toJsonSpan(span)] });
  }
  return {
    resourceSpans: groups.map(({ sender, spans }) => ({
      resource: { attributes: toPairs(sender.resource) },
      scopeSpans: [{ scope: { name: sender.scopeName }, spans }],
    })),
  };
}
