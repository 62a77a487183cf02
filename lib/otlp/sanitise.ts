import type protobuf from 'protobufjs';
import { mayHoldCredential, redactCredentials } from '@/lib/sensitive/redact';
import { CONTEXT_FIELDS_ATTRIBUTE, keepNamesOnly } from './context-fields';
import { toAttributeValue } from './decode';
import { decodeAs, encodeAs, RECORD_TYPES, Resource, Scope } from './messages';
import type { Signal } from './types';
import type { Batch, WireValue } from './wire-types';

type Digest = (secret: string) => string;

function redactBytes(bytes: Buffer, digest: Digest): Buffer {
  const text = bytes.toString();
  const redacted = redactCredentials(text, digest);
  return redacted === text ? bytes : Buffer.from(redacted);
}

function sanitiseMessage(message: Record<string, unknown>, digest: Digest): void {
  if (message.key === CONTEXT_FIELDS_ATTRIBUTE) {
    message.value = { stringValue: keepNamesOnly(toAttributeValue(message.value as WireValue | null)) };
  }
  for (const [name, value] of Object.entries(message)) {
    if (typeof value === 'string') message[name] = redactCredentials(value, digest);
    else if (name === 'bytesValue') message[name] = redactBytes(value as Buffer, digest);
    else if (value && typeof value === 'object' && !Buffer.isBuffer(value)) {
      sanitiseMessage(value as Record<string, unknown>, digest);
    }
  }
}

function sanitise(type: protobuf.Type, bytes: Buffer, digest: Digest): Buffer {
  const raw = bytes.toString('latin1');
  if (!mayHoldCredential(raw) && !raw.includes(CONTEXT_FIELDS_ATTRIBUTE)) return bytes;
  const message = decodeAs<Record<string, unknown>>(type, bytes);
  sanitiseMessage(message, digest);
  return encodeAs(type, message);
}

/** Returns a function that removes what must never be stored: credentials, and the values of context fields. */
export function createSanitiser(signal: Signal, digest: Digest): (batch: Batch) => Batch {
  const senders = new Map<Buffer, Buffer>();
  const sanitiseOnce = (type: protobuf.Type, bytes: Buffer): Buffer => {
    const clean = senders.get(bytes) ?? sanitise(type, bytes, digest);
    senders.set(bytes, clean);
    return clean;
  };
  return ({ resource, scope, records }) => ({
    resource: sanitiseOnce(Resource, resource),
    scope: sanitiseOnce(Scope, scope),
    records: records.map((record) => sanitise(RECORD_TYPES[signal], record, digest)),
  });
}
