import { createHmac } from 'node:crypto';
import type { SpanContext } from '@opentelemetry/api';
import { type Resource, resourceFromAttributes } from '@opentelemetry/resources';
import type { ReadableSpan } from '@opentelemetry/sdk-trace';
import type { DeclaredValues } from './declared-values';
import { scrub } from './scrub';

/** What `@opentelemetry/sdk-logs` hands to an exporter. */
type LogRecord = Record<string, unknown> & { spanContext?: SpanContext; resource: Resource };

const ID_KEY = /(?:session|conversation|thread|user)[._]?id$/i;
const SPAN_FRAME = ['kind', 'parentSpanContext', 'startTime', 'endTime', 'duration', 'ended'] as const;
const SPAN_COUNTS = ['droppedAttributesCount', 'droppedEventsCount', 'droppedLinksCount'] as const;
const LOG_FRAME = ['hrTime', 'hrTimeObserved', 'spanContext', 'severityNumber', 'droppedAttributesCount'];
const LOG_CONTENT = ['body', 'attributes', 'eventName', 'severityText'];

/** Makes copies of one batch of records, free of declared values. The originals may be on their way elsewhere too. */
export class Scrubber {
  /** Names, prompts and definitions repeat throughout a batch. */
  private readonly clean = new Set<string>();
  private readonly resources = new Map<Resource, Resource>();

  constructor(
    private readonly declared: DeclaredValues,
    private readonly idKey: string,
  ) {}

  record<Item>(record: Item): Item {
    if (this.declared.isEmpty) return record;
    const isSpan = typeof (record as ReadableSpan).spanContext === 'function';
    return (isSpan ? this.span(record as ReadableSpan) : this.log(record as LogRecord)) as Item;
  }

  value<Value>(value: Value, traceId?: string): Value {
    return this.walk(value, traceId) as Value;
  }

  private span(span: ReadableSpan): ReadableSpan {
    const { traceId } = span.spanContext();
    const cleaned = <Value>(value: Value): Value => this.value(value, traceId);
    return {
      ...Object.fromEntries([...SPAN_FRAME, ...SPAN_COUNTS].map((key) => [key, span[key]])),
      spanContext: () => span.spanContext(),
      name: cleaned(span.name),
      status: { code: span.status.code, message: cleaned(span.status.message) },
      attributes: cleaned(span.attributes),
      events: span.events.map((one) => ({ ...one, name: cleaned(one.name), attributes: cleaned(one.attributes) })),
      links: span.links.map((link) => ({ ...link, attributes: cleaned(link.attributes) })),
      resource: this.resource(span.resource),
      instrumentationScope: span.instrumentationScope,
    } as ReadableSpan;
  }

  private log(log: LogRecord): object {
    return {
      ...Object.fromEntries(LOG_FRAME.map((key) => [key, log[key]])),
      ...Object.fromEntries(LOG_CONTENT.map((key) => [key, this.walk(log[key], log.spanContext?.traceId)])),
      resource: this.resource(log.resource),
      instrumentationScope: log.instrumentationScope,
    };
  }

  private resource(resource: Resource): Resource {
    return this.resources.getOrInsertComputed(resource, () =>
      resourceFromAttributes(this.value(resource.attributes), { schemaUrl: resource.schemaUrl }),
    );
  }

  private text(text: string, traceId?: string): string {
    if (this.clean.has(text)) return text;
    const cleaned = scrub(
      text,
      (part) => this.declared.find(part),
      (value) => this.declared.markerOf(value, traceId),
    );
    if (cleaned === text) this.clean.add(text);
    return cleaned;
  }

  private walk(value: unknown, traceId?: string): unknown {
    if (typeof value === 'string') return this.text(value, traceId);
    if (typeof value === 'number' || value instanceof Uint8Array) {
      const text = typeof value === 'number' ? String(value) : Buffer.from(value).toString();
      const cleaned = this.text(text, traceId);
      return cleaned === text ? value : cleaned;
    }
    if (Array.isArray(value)) return value.map((item) => this.walk(item, traceId));
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => {
        const cleaned = this.walk(item, traceId);
        // One marker for every user's id would join their sessions into one.
        const isId = cleaned !== item && typeof item !== 'object' && ID_KEY.test(key);
        return [this.text(key, traceId), isId ? this.pseudonym(String(item)) : cleaned];
      }),
    );
  }

  private pseudonym(id: string): string {
    return createHmac('sha256', this.idKey).update(id).digest('hex').slice(0, 32);
  }
}
