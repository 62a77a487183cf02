import type { Masked } from '@/lib/sensitive/mask';
import type { Excerpt, TextRange } from '@/lib/views/excerpt';
import type { Selection, StepName } from '@/lib/views/session/types';

/** Room for a private key. */
export const LONGEST_QUERY = 10_000;

/** `value` asks the index for a whole identifier, and `text` reads each session. */
export type Match = 'value' | 'text';

export interface Query {
  text: string;
  /** What else stands for it: a credential's digest, or a phone number without its country code. */
  aliases: string[];
  /** Keyed, for the index. */
  digests: number[];
  /** All of it is one identifier or credential. */
  isValue: boolean;
  /** For someone who may not reveal: only what they could read is searched. */
  isMasked: boolean;
}

export interface Snippet extends StepName, TextRange {
  label: Masked;
  excerpt: Excerpt;
  isEncoded: boolean;
  selection?: Selection;
}

/** What a session's content says about a match. */
export interface Details {
  firstAt: number;
  lastAt: number;
  /** Where it first went to a destination, or else was sent out, or else was seen. Absent when only an id or a name matches. */
  snippet?: Snippet;
  /** What matches when no text does, as in `Trace id`. */
  named?: string;
  /** Where it was first read, when that was before it was sent out. */
  origin?: StepName;
  /** A reply has no tool. */
  exits: { tool?: Masked; domains: Masked[] }[];
}

export interface Hit {
  sessionId: Masked;
  sessionKey: string;
  /** A reply or an argument holds it. */
  sentOut: boolean;
  agent: string;
  userId?: Masked;
  userKey: string | null;
  startedAt: number;
  endedAt: number;
  /** Absent when the content has expired, and from the plain API. */
  details?: Details;
}

/** Over every session that the index has for a value. `firstAt` is when the oldest of them began. */
export interface Totals {
  sessions: number;
  sentOut: number;
  users: number;
  firstAt: number;
}

export interface Progress {
  /** Sessions that have been looked at. */
  scanned: number;
  /** Of those, the ones whose content has expired or could not be read. */
  unread: number;
  total: number;
}

/** One step of a search. Only `items` adds to what came before. */
export interface Report {
  match: Match;
  items: Hit[];
  /** Where to go on from. Null once there is no more. */
  nextCursor: string | null;
  progress?: Progress;
  totals?: Totals;
  /** The text of `selected`. */
  quote?: Masked;
}
