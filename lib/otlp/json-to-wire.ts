import protobuf from 'protobufjs';
import { AnyValue, MAX_MESSAGE_DEPTH, toBuffer } from './messages';

// protobufjs's own fromObject reads ids as base64 and turns a wrong type into "[object Object]".

const HEX = /^(?:[0-9a-f]{2})*$/i;
const INTEGER = /^-?\d{1,20}$/;
const ENUM_NAME = /^(?:SPAN_KIND|STATUS_CODE|SEVERITY_NUMBER)_/;
const ENUM_VALUES: Record<string, number> = {
  SPAN_KIND_INTERNAL: 1,
  SPAN_KIND_SERVER: 2,
  SPAN_KIND_CLIENT: 3,
  SPAN_KIND_PRODUCER: 4,
  SPAN_KIND_CONSUMER: 5,
  STATUS_CODE_OK: 1,
  STATUS_CODE_ERROR: 2,
};
const TOO_DEEP = { stringValue: '[MaxDepth]' };
const WIRE_TYPES: Record<string, number> = protobuf.types.basic;

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function text(value: unknown): string {
  if (typeof value !== 'string') throw new TypeError();
  return value;
}

function integer(value: unknown): string {
  if (typeof value === 'number') return BigInt(value).toString();
  if (ENUM_NAME.test(text(value))) return String(ENUM_VALUES[text(value)] ?? 0);
  if (!INTEGER.test(text(value))) throw new TypeError();
  return text(value);
}

function writeScalar(writer: protobuf.Writer, field: protobuf.Field, value: unknown): protobuf.Writer {
  switch (field.type) {
    case 'string':
      return writer.string(text(value).toWellFormed());
    case 'bytes':
      if (!field.name.endsWith('Id')) return writer.bytes(Buffer.from(text(value), 'base64'));
      return writer.bytes(Buffer.from(HEX.test(text(value)) ? text(value) : '00', 'hex'));
    case 'bool':
      return writer.bool(value === true || value === 'true');
    case 'double':
      return writer.double(Number(value));
    case 'int64':
    case 'fixed64':
      return writer[field.type](integer(value));
    default:
      return writer[field.type as 'int32' | 'uint32' | 'fixed32'](Number(integer(value)));
  }
}

/** The JS exporter sends every whole number as `intValue`, even 1e30. */
function fitValue(value: Record<string, unknown>, depth: number): Record<string, unknown> {
  if (depth >= MAX_MESSAGE_DEPTH && (value.arrayValue || value.kvlistValue)) return TOO_DEEP;
  const { intValue } = value;
  if (intValue == null || Number.isSafeInteger(intValue)) return value;
  const fits = INTEGER.test(`${intValue}`) && BigInt.asIntN(64, BigInt(`${intValue}`)) === BigInt(`${intValue}`);
  return fits ? value : { stringValue: `${intValue}` };
}

function writeMessage(writer: protobuf.Writer, type: protobuf.Type, json: unknown, depth: number): void {
  if (!isObject(json)) throw new TypeError();
  const message = type === AnyValue ? fitValue(json, depth) : json;
  for (const field of type.fieldsArray) {
    const value = message[field.name];
    if (value == null) continue;
    if (field.repeated && !Array.isArray(value)) throw new TypeError();
    for (const item of field.repeated ? (value as unknown[]) : [value]) {
      writer.uint32((field.id << 3) | (WIRE_TYPES[field.type] ?? 2));
      if (field.resolvedType) {
        writeMessage(writer.fork(), field.resolvedType as protobuf.Type, item ?? {}, depth + 1);
        writer.ldelim();
      } else {
        writeScalar(writer, field, item);
      }
    }
  }
}

/** No message can start with a zero tag, so this fails the same check as a broken protobuf record. */
const MALFORMED = Buffer.of(0);

export function jsonToWire(type: protobuf.Type, json: unknown): Buffer {
  const writer = protobuf.Writer.create();
  try {
    writeMessage(writer, type, json, 0);
  } catch {
    return MALFORMED;
  }
  return toBuffer(writer.finish());
}
