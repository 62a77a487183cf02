import protobuf from 'protobufjs';
import { MAX_VALUES_PER_RECORD } from './limits';
import { AnyValue, MAX_MESSAGE_DEPTH } from './messages';

const LENGTH_DELIMITED = 2;
const STRING_VALUE_TAG = (1 << 3) | LENGTH_DELIMITED;

/**
 * Whether the bytes will decode as this type. It allocates nothing, which makes it several times quicker than decoding.
 * A value nested past the limit is retagged in place as a string, so that neither it nor its span is lost.
 */
export function isWellFormed(type: protobuf.Type, bytes: Buffer): boolean {
  const reader = protobuf.Reader.create(bytes);
  let values = 0;

  function walk(current: protobuf.Type, end: number, depth: number): void {
    const fields = current.fieldsById;
    while (reader.pos < end) {
      const tagAt = reader.pos;
      const tag = reader.tag();
      if (tag < 8 || ++values > MAX_VALUES_PER_RECORD) throw new RangeError();
      const nested = fields[tag >>> 3]?.resolvedType;
      if (!nested || (tag & 7) !== LENGTH_DELIMITED) {
        reader.skipType(tag & 7, depth, tag >>> 3);
      } else if (depth >= MAX_MESSAGE_DEPTH && current === AnyValue) {
        bytes[tagAt] = ((bytes[tagAt] ?? 0) & 0x80) | STRING_VALUE_TAG;
        reader.skipType(LENGTH_DELIMITED);
      } else {
        const length = reader.uint32();
        walk(nested as protobuf.Type, reader.pos + length, depth + 1);
      }
    }
    if (reader.pos !== end) throw new RangeError();
  }

  try {
    walk(type, bytes.length, 0);
    return true;
  } catch {
    return false;
  }
}
