import { writeJson } from './json';

export type Fields = Record<string, unknown>;

const NO_FIELDS: Fields = Object.freeze(Object.create(null));

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function fieldsOf(value: unknown): Fields {
  return isFields(value) ? value : NO_FIELDS;
}

/** A lone value counts as a list of one. */
export function listOf(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  return value === undefined || value === null ? [] : [value];
}

/** An id or a name. Senders write some of these as numbers. */
export function nameOf(value: unknown): string | undefined {
  if (typeof value === 'number') return String(value);
  return typeof value === 'string' && value !== '' ? textOf(value) : undefined;
}

/** A string as it is, and anything else as JSON. */
export function textOf(value: unknown): string | undefined {
  return value === undefined ? undefined : writeJson(value, { bareString: true });
}

export function lookUp<T>(table: Record<string, T>, key: unknown): T | undefined {
  return typeof key === 'string' && Object.hasOwn(table, key) ? table[key] : undefined;
}

const SESSION_KEYS = [
  'sessionId',
  'session_id',
  'conversationId',
  'conversation_id',
  'threadId',
  'thread_id',
  'chatId',
  'chat_id',
];
const USER_KEYS = ['userId', 'user_id'];

/** Reads the ids from metadata whose keys the application chooses. */
export function idsUnder(prefix: string): (fields: Fields) => { sessionId?: string; userId?: string } {
  const [sessionKeys, userKeys] = [SESSION_KEYS, USER_KEYS].map((keys) => keys.map((key) => prefix + key));
  const first = (fields: Fields, keys: string[] = []): string | undefined => {
    for (const key of keys) if (fields[key] !== undefined) return nameOf(fields[key]);
    return undefined;
  };
  return (fields) => ({ sessionId: first(fields, sessionKeys), userId: first(fields, userKeys) });
}
