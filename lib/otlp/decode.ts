import { decodeAs, RECORD_TYPES, Resource, Scope } from './messages';
import { hexId, readRequest } from './request';
import type { Attributes, AttributeValue, Encoding, LogRecord, Sender, Signal, Span, Telemetry } from './types';
import type { Batch, Long, WireAttributed, WireKeyValue, WireLog, WireSpan, WireValue } from './wire-types';

export function toAttributeValue(value: WireValue | null): AttributeValue {
  if (!value) return null;
  if (value.stringValue || Object.hasOwn(value, 'stringValue')) return value.stringValue;
  if (value.arrayValue) return value.arrayValue.values.map(toAttributeValue);
  if (value.kvlistValue) return toAttributes(value.kvlistValue.values);
  if (Object.hasOwn(value, 'intValue')) {
    const number = value.intValue.toNumber();
    return Number.isSafeInteger(number) ? number : value.intValue.toString();
  }
  if (Object.hasOwn(value, 'doubleValue')) return value.doubleValue;
  if (Object.hasOwn(value, 'boolValue')) return value.boolValue;
  return Object.hasOwn(value, 'bytesValue') ? value.bytesValue.toString('base64') : null;
}

function toAttributes(pairs: WireKeyValue[]): Attributes {
  const attributes: Attributes = Object.create(null);
  for (const { key, value } of pairs) attributes[key] = toAttributeValue(value);
  return attributes;
}

function toMilliseconds({ high, low }: Long): number {
  // Rounded to microseconds, which a double holds exactly.
  return Math.round(((high >>> 0) * 2 ** 32 + (low >>> 0)) / 1000) / 1000;
}

function toSpan(record: Buffer, { resource, scopeName }: Sender): Span {
  const span = decodeAs<WireSpan>(RECORD_TYPES.traces, record);
  return {
    resource,
    scopeName,
    traceId: hexId(span.traceId, 16),
    spanId: hexId(span.spanId, 8),
    parentSpanId: hexId(span.parentSpanId, 8),
    name: span.name,
    kind: span.kind,
    start: toMilliseconds(span.startTimeUnixNano),
    end: toMilliseconds(span.endTimeUnixNano),
    attributes: toAttributes(span.attributes),
    droppedAttributes: span.droppedAttributesCount,
    events: span.events.map((event) => ({
      name: event.name,
      time: toMilliseconds(event.timeUnixNano),
      attributes: toAttributes(event.attributes),
      droppedAttributes: event.droppedAttributesCount,
    })),
    droppedEvents: span.droppedEventsCount,
    statusCode: span.status?.code ?? 0,
    statusMessage: span.status?.message ?? '',
  };
}

function toLog(record: Buffer, { resource, scopeName }: Sender): LogRecord {
  const log = decodeAs<WireLog>(RECORD_TYPES.logs, record);
  return {
    resource,
    scopeName,
    traceId: hexId(log.traceId, 16),
    spanId: hexId(log.spanId, 8),
    eventName: log.eventName,
    time: toMilliseconds(log.timeUnixNano) || toMilliseconds(log.observedTimeUnixNano),
    body: toAttributeValue(log.body),
    attributes: toAttributes(log.attributes),
    droppedAttributes: log.droppedAttributesCount,
  };
}

/** Adds batches that `checkBatches` has passed to `telemetry`. */
export function decodeBatches(batches: Batch[], signal: Signal, telemetry: Telemetry): Telemetry {
  for (const batch of batches) {
    const sender = {
      resource: toAttributes(decodeAs<WireAttributed>(Resource, batch.resource).attributes),
      scopeName: decodeAs<{ name: string }>(Scope, batch.scope).name,
    };
    for (const record of batch.records) {
      if (signal === 'traces') telemetry.spans.push(toSpan(record, sender));
      else telemetry.logs.push(toLog(record, sender));
    }
  }
  return telemetry;
}

/** The sound records of one request body, without redaction. */
export function decodeRequest(body: Buffer, signal: Signal, encoding: Encoding): Telemetry {
  const { traces } = readRequest(body, signal, encoding);
  return decodeBatches([...traces.values()].flat(), signal, { spans: [], logs: [] });
}
