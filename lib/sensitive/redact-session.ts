import type { Session } from '@/lib/session/types';
import { createRedactor, type Digest, mayHoldCredential } from './redact';

/** What the collector does before storage, for a session that was read from a file. */
export function redactSession(session: Session, digest: Digest): Session {
  const texts: string[] = [];
  mapStrings(session, (text) => {
    if (mayHoldCredential(text)) texts.push(text);
    return text;
  });
  return texts.length === 0 ? session : (mapStrings(session, createRedactor(texts, digest)) as Session);
}

export function mapStrings(value: unknown, map: (text: string) => string): unknown {
  if (typeof value === 'string') return map(value);
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, map));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapStrings(item, map)]));
}
