import protobuf from 'protobufjs';
import { createRecordCounter, UnreadableRequest } from './limits';
import { Envelope, encodeAs } from './messages';
import type { Batch } from './wire-types';

const EMPTY = Buffer.alloc(0);
const FIRST_FIELD = (1 << 3) | 2;
const SECOND_FIELD = (2 << 3) | 2;

/** Read field by field, so that the limit on records applies before they take any memory. */
function readLevel(bytes: Buffer, count: () => void, listTag: number): { head: Buffer; list: Buffer[] } {
  const reader = protobuf.Reader.create(bytes);
  const level = { head: EMPTY as Buffer, list: [] as Buffer[] };
  while (reader.pos < reader.len) {
    count();
    try {
      const tag = reader.uint32();
      if (tag < 8) throw new RangeError();
      if (tag === listTag) level.list.push(reader.bytes() as Buffer);
      else if (tag === FIRST_FIELD) level.head = reader.bytes() as Buffer;
      else reader.skipType(tag & 7);
    } catch {
      throw new UnreadableRequest('The data is not an OTLP protobuf request, or it is cut short.');
    }
  }
  return level;
}

export function splitProtobufRequest(body: Buffer, recordLimit?: number): Batch[] {
  const count = createRecordCounter(recordLimit);
  return readLevel(body, count, FIRST_FIELD).list.flatMap((group) => {
    const { head: resource, list: scopes } = readLevel(group, count, SECOND_FIELD);
    return scopes.map((scopeGroup) => {
      const { head: scope, list: records } = readLevel(scopeGroup, count, SECOND_FIELD);
      return { resource, scope, records };
    });
  });
}

export function joinProtobufRequest(batches: Batch[]): Buffer {
  return encodeAs(Envelope, {
    groups: batches.map(({ resource, scope, records }) => ({ resource, scopes: [{ scope, records }] })),
  });
}
