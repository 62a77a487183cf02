/** Integers past 2^53 are decimal strings. Bytes are base64 strings. */
export type AttributeValue = string | number | boolean | null | AttributeValue[] | Attributes;

/** Has no prototype, so any key is safe. */
export interface Attributes {
  [key: string]: AttributeValue | undefined;
}

/** Who sent a record. Records of one request share these objects. */
export interface Sender {
  resource: Attributes;
  scopeName: string;
}

export interface SpanEvent {
  name: string;
  time: number;
  attributes: Attributes;
  droppedAttributes: number;
}

/** Ids are lower-case hex, `''` when absent. Times are epoch milliseconds with a fraction. */
export interface Span extends Sender {
  traceId: string;
  spanId: string;
  parentSpanId: string;
  name: string;
  /** OTLP's SpanKind: 1 internal, 2 server, 3 client. */
  kind: number;
  start: number;
  end: number;
  attributes: Attributes;
  droppedAttributes: number;
  events: SpanEvent[];
  droppedEvents: number;
  /** OTLP's StatusCode: 0 unset, 1 ok, 2 error. */
  statusCode: number;
  statusMessage: string;
  /** Only holds the place in the tree of a span that has expired or been erased. */
  isRemoved?: true;
}

export interface LogRecord extends Sender {
  traceId: string;
  spanId: string;
  eventName: string;
  time: number;
  body: AttributeValue;
  attributes: Attributes;
  droppedAttributes: number;
}

/** Records in arrival order, repeats included. */
export interface Telemetry {
  spans: Span[];
  logs: LogRecord[];
}

export type Signal = 'traces' | 'logs';
export type Encoding = 'protobuf' | 'json';
