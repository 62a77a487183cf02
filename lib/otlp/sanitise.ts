import type protobuf from 'protobufjs';
import { createRedactor, type Digest, mayHoldCredential } from '@/lib/sensitive/redact';
import { CONTEXT_FIELDS_ATTRIBUTE, keepNamesOnly } from './context-fields';
import { toAttributeValue } from './decode';
import { decodeAs, encodeAs, RECORD_TYPES, Resource, Scope } from './messages';
import type { Signal } from './types';
import type { Batch, WireKeyValue } from './wire-types';

type Message = Record<string, unknown>;
type Rewrite = (text: string) => string;

/** An attribute's key can be the label that makes its value a credential, as in `db.password`. */
function rewriteLabelled({ key, value }: WireKeyValue, rewrite: Rewrite): void {
  if (!value?.stringValue || value.stringValue.length > 1000) return;
  const label = `${key.slice(-40)}="`;
  const rewritten = rewrite(`${label}${value.stringValue}"`);
  if (rewritten.startsWith(label) && rewritten.endsWith('"')) value.stringValue = rewritten.slice(label.length, -1);
}

function rewriteTexts(message: Message, rewrite: Rewrite): void {
  if (message.key === CONTEXT_FIELDS_ATTRIBUTE) {
    message.value = { stringValue: keepNamesOnly(toAttributeValue(message.value as WireKeyValue['value'])) };
  } else if (typeof message.key === 'string') rewriteLabelled(message as unknown as WireKeyValue, rewrite);

  for (const [name, value] of Object.entries(message)) {
    if (typeof value === 'string') message[name] = rewrite(value);
    else if (name === 'bytesValue') {
      const text = `${value}`;
      const rewritten = rewrite(text);
      if (rewritten !== text) message[name] = Buffer.from(rewritten);
    } else if (value && typeof value === 'object' && !Buffer.isBuffer(value)) rewriteTexts(value as Message, rewrite);
  }
}

function needsSanitising(bytes: Buffer): boolean {
  const raw = bytes.toString('latin1');
  return mayHoldCredential(raw) || raw.includes(CONTEXT_FIELDS_ATTRIBUTE);
}

/** Together, because a password that one record labels may stand bare in another. */
function sanitiseTogether(type: protobuf.Type, records: Buffer[], digest: Digest): Buffer[] {
  if (!records.some(needsSanitising)) return records;
  const messages = records.map((record) => decodeAs<Message>(type, record));
  const texts = new Set<string>();
  const collect: Rewrite = (text) => {
    texts.add(text);
    return text;
  };
  for (const message of messages) rewriteTexts(message, collect);
  const redact = createRedactor([...texts], digest);
  return messages.map((message) => {
    rewriteTexts(message, redact);
    return encodeAs(type, message);
  });
}

/** Returns a function that removes from one trace what must never be stored: credentials, and context fields' values. */
export function createSanitiser(signal: Signal, digest: Digest): (trace: Batch[]) => Batch[] {
  const senders = new Map<Buffer, Buffer>();
  const sanitiseSender = (type: protobuf.Type, bytes: Buffer): Buffer => {
    const clean = senders.get(bytes) ?? (sanitiseTogether(type, [bytes], digest)[0] as Buffer);
    senders.set(bytes, clean);
    return clean;
  };
  return (trace) => {
    const clean = sanitiseTogether(
      RECORD_TYPES[signal],
      trace.flatMap(({ records }) => records),
      digest,
    );
    let next = 0;
    return trace.map(({ resource, scope, records }) => ({
      resource: sanitiseSender(Resource, resource),
      scope: sanitiseSender(Scope, scope),
      records: records.map(() => clean[next++] as Buffer),
    }));
  };
}
