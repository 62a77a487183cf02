/** What protobufjs decodes. An absent field reads as its default, from the prototype. */

export interface Long {
  low: number;
  high: number;
  toNumber(): number;
}

/** An absent `bytes` field is an empty array. */
export type Bytes = Buffer | [];

export interface WireValue {
  stringValue: string;
  boolValue: boolean;
  intValue: Long;
  doubleValue: number;
  arrayValue: { values: WireValue[] } | null;
  kvlistValue: { values: WireKeyValue[] } | null;
  bytesValue: Buffer;
}

export interface WireKeyValue {
  key: string;
  value: WireValue | null;
}

export interface WireAttributed {
  attributes: WireKeyValue[];
  droppedAttributesCount: number;
}

export interface WireIds {
  traceId: Bytes;
  spanId: Bytes;
}

export interface WireSpan extends WireAttributed, WireIds {
  parentSpanId: Bytes;
  name: string;
  kind: number;
  startTimeUnixNano: Long;
  endTimeUnixNano: Long;
  events: (WireAttributed & { name: string; timeUnixNano: Long })[];
  droppedEventsCount: number;
  status: { code: number; message: string } | null;
}

export interface WireLog extends WireAttributed, WireIds {
  timeUnixNano: Long;
  observedTimeUnixNano: Long;
  eventName: string;
  body: WireValue | null;
}

/** The records that one resource and scope sent, each part still encoded. */
export interface Batch {
  resource: Buffer;
  scope: Buffer;
  records: Buffer[];
}
