import protobuf from 'protobufjs';

// Declared as proto2, which has the same wire format, because proto3 makes one broken UTF-8 byte fail a whole span.
// Trace and log requests share their field numbers, so one envelope serves both. Its parts stay bytes, so that a bad
// record costs only itself and a good one is stored without being encoded again.
const { root } = protobuf.parse(`
  syntax = "proto2";
  message Envelope { repeated ResourceGroup groups = 1; }
  message ResourceGroup { optional bytes resource = 1; repeated ScopeGroup scopes = 2; }
  message ScopeGroup { optional bytes scope = 1; repeated bytes records = 2; }

  message AnyValue {
    optional string string_value = 1; optional bool bool_value = 2; optional int64 int_value = 3;
    optional double double_value = 4; optional ArrayValue array_value = 5; optional KeyValueList kvlist_value = 6;
    optional bytes bytes_value = 7;
  }
  message ArrayValue { repeated AnyValue values = 1; }
  message KeyValueList { repeated KeyValue values = 1; }
  message KeyValue { optional string key = 1; optional AnyValue value = 2; }
  message Resource { repeated KeyValue attributes = 1; optional uint32 dropped_attributes_count = 2; }
  message Scope {
    optional string name = 1; optional string version = 2; repeated KeyValue attributes = 3;
    optional uint32 dropped_attributes_count = 4;
  }

  message Span {
    optional bytes trace_id = 1; optional bytes span_id = 2; optional string trace_state = 3;
    optional bytes parent_span_id = 4; optional string name = 5; optional int32 kind = 6;
    optional fixed64 start_time_unix_nano = 7; optional fixed64 end_time_unix_nano = 8;
    repeated KeyValue attributes = 9; optional uint32 dropped_attributes_count = 10;
    repeated Event events = 11; optional uint32 dropped_events_count = 12;
    repeated Link links = 13; optional uint32 dropped_links_count = 14;
    optional Status status = 15; optional fixed32 flags = 16;
  }
  message SpanIds { optional bytes trace_id = 1; optional bytes span_id = 2; }
  message Event {
    optional fixed64 time_unix_nano = 1; optional string name = 2; repeated KeyValue attributes = 3;
    optional uint32 dropped_attributes_count = 4;
  }
  message Link {
    optional bytes trace_id = 1; optional bytes span_id = 2; optional string trace_state = 3;
    repeated KeyValue attributes = 4; optional uint32 dropped_attributes_count = 5; optional fixed32 flags = 6;
  }
  message Status { optional string message = 2; optional int32 code = 3; }

  message LogRecord {
    optional fixed64 time_unix_nano = 1; optional int32 severity_number = 2; optional string severity_text = 3;
    optional AnyValue body = 5; repeated KeyValue attributes = 6; optional uint32 dropped_attributes_count = 7;
    optional fixed32 flags = 8; optional bytes trace_id = 9; optional bytes span_id = 10;
    optional fixed64 observed_time_unix_nano = 11; optional string event_name = 12;
  }
  message LogIds { optional bytes trace_id = 9; }

  message ExportResponse { optional PartialSuccess partial_success = 1; }
  message PartialSuccess { optional int64 rejected = 1; optional string error_message = 2; }
  message RpcStatus { optional int32 code = 1; optional string message = 2; }
`);
root.resolveAll();

/** About 64 levels of a structured attribute, as each level is three messages. */
export const MAX_MESSAGE_DEPTH = 192;
protobuf.util.recursionLimit = MAX_MESSAGE_DEPTH + 8;
protobuf.Reader.recursionLimit = MAX_MESSAGE_DEPTH + 8;

export const Envelope = root.lookupType('Envelope');
export const AnyValue = root.lookupType('AnyValue');
export const Resource = root.lookupType('Resource');
export const Scope = root.lookupType('Scope');
export const ExportResponse = root.lookupType('ExportResponse');
export const RpcStatus = root.lookupType('RpcStatus');
export const RECORD_TYPES = { traces: root.lookupType('Span'), logs: root.lookupType('LogRecord') };
export const ID_TYPES = { traces: root.lookupType('SpanIds'), logs: root.lookupType('LogIds') };

export function decodeAs<Message>(type: protobuf.Type, bytes: Buffer): Message {
  return type.decode(bytes) as Message;
}

export function toBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

export function encodeAs(type: protobuf.Type, message: object): Buffer {
  return toBuffer(type.encode(message).finish());
}
