import type { Session } from '@/lib/session/types';
import { type Digest, redactTogether } from './redact';

/** What the collector does before storage, for a session that was read from a file. */
export function redactSession(session: Session, digest: Digest): Session {
  const texts: string[] = [];
  mapStrings(session, (text) => {
    texts.push(text);
    return text;
  });
  const redacted = redactTogether(texts, digest);
  if (redacted.every((text, index) => text === texts[index])) return session;
  let next = 0;
  return mapStrings(session, () => redacted[next++] as string) as Session;
}

function mapStrings(value: unknown, map: (text: string) => string): unknown {
  if (typeof value === 'string') return map(value);
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, map));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapStrings(item, map)]));
}
