import type { AlertStatus } from '@/lib/db/generated/enums';
import { SEVERITIES, type Severity } from '@/lib/rules/types';

const SPREAD_FACTOR = 10;
/** A finding that changes session may be gone for a moment, so a withdrawal is announced only once it has lasted. */
const WITHDRAWAL_GRACE_MS = 60_000;

/** Live findings that nobody has heard of: their gravest severity, and the channels that they are routed to. */
export interface News {
  severity: Severity;
  channels: string[];
}

export interface AlertState {
  status: AlertStatus;
  count: number;
  dueAt: Date | null;
  memory: {
    /** Whether any finding has settled yet. */
    hasOpened?: boolean;
    /** What has been announced since the alert last opened. */
    told?: News;
    /** What came during a snooze. */
    held?: News;
    /** The count that an acknowledged alert must multiply to be heard of again. */
    baseline?: number;
    resolvedAt?: number;
    /** A false positive that an exception covers, so that whatever still fires is something else. */
    hasException?: boolean;
  };
}

export type Input =
  /** `shownAt` is when the newest of them appeared in the inbox, if all did so before they settled. */
  | ({ type: 'live-findings'; shownAt?: number } & News)
  | { type: 'quiet-findings'; latest: number }
  | { type: 'emptied' | 'tick' | 'acknowledge' | 'resolve' | 'reopen' }
  | { type: 'false_positive'; hasException?: boolean }
  | { type: 'snooze'; until: Date };

export const EVENT_KINDS = [
  'opened',
  'reopened',
  'escalated',
  'spread',
  'woke',
  'acknowledged',
  'snoozed',
  'assigned',
  'resolved',
  'false_positive',
  'withdrawn',
] as const;
export type EventKind = (typeof EVENT_KINDS)[number];

export interface Outcome {
  state: AlertState;
  /** `severity` is given where it may differ from the alert's, which also covers findings that have not settled. */
  event?: { kind: EventKind; channels: string[]; severity?: Severity };
  /** Channels that hear of an alert that others already know. */
  latecomers?: News;
}

const isGraver = (one: Severity, other: Severity): boolean => SEVERITIES.indexOf(one) > SEVERITIES.indexOf(other);

export function mergeNews(one: News | undefined, { severity, channels }: News): News {
  return {
    severity: one && isGraver(one.severity, severity) ? one.severity : severity,
    channels: [...new Set([...(one?.channels ?? []), ...channels])],
  };
}

function announce(state: AlertState, kind: EventKind, news: News): Outcome {
  const told = mergeNews(state.memory.told, news);
  return {
    state: { ...state, memory: { ...state.memory, hasOpened: true, held: undefined, told } },
    event: { kind, ...told },
  };
}

function onLiveFindings(state: AlertState, news: News, shownAt = Infinity): Outcome {
  const { status, count, memory } = state;
  if (status === 'resolved' || status === 'false_positive') {
    const recurs = shownAt > (memory.resolvedAt ?? 0) && (status === 'resolved' || memory.hasException);
    return recurs ? announce({ ...state, status: 'open' }, 'reopened', news) : { state };
  }
  if (status === 'snoozed') return { state: { ...state, memory: { ...memory, held: mergeNews(memory.held, news) } } };
  const { told, baseline = count } = memory;
  if (told && isGraver(news.severity, told.severity)) return announce(state, 'escalated', news);
  if (status === 'acknowledged') {
    if (count < baseline * SPREAD_FACTOR) return { state };
    return announce({ ...state, memory: { ...memory, baseline: count } }, 'spread', news);
  }
  if (!told) return announce(state, 'opened', news);
  const channels = news.channels.filter((channel) => !told.channels.includes(channel));
  return {
    state: { ...state, memory: { ...memory, told: mergeNews(told, news) } },
    latecomers: { severity: news.severity, channels },
  };
}

/** The past reopens an alert only if it is later than the fix. */
function onQuietFindings(state: AlertState, latest: number): Outcome {
  const { status, memory } = state;
  const recurs = status === 'resolved' && latest > (memory.resolvedAt ?? 0);
  if (!recurs && memory.hasOpened) return { state };
  return {
    state: { ...state, status: recurs ? 'open' : status, memory: { ...memory, hasOpened: true } },
    event: { kind: recurs ? 'reopened' : 'opened', channels: [] },
  };
}

/** Whoever heard that it opened hears that it is over. */
function close(state: AlertState, kind: EventKind, status: AlertStatus, now: Date): Outcome {
  return {
    state: { ...state, status, dueAt: null, memory: { hasOpened: true, resolvedAt: now.getTime() } },
    event: { kind, channels: state.memory.told?.channels ?? [] },
  };
}

function onTick(state: AlertState, now: Date): Outcome {
  const { status, count, dueAt, memory } = state;
  if (!dueAt || dueAt > now) return { state };
  if (count === 0 && memory.told) return close(state, 'withdrawn', 'open', now);
  if (status !== 'snoozed') return { state: { ...state, dueAt: null } };
  const woken: AlertState = { ...state, status: 'open', dueAt: null, memory: { ...memory, held: undefined } };
  if (memory.held && count > 0) return announce(woken, 'woke', memory.held);
  return { state: woken, event: { kind: 'woke', channels: [] } };
}

/** A person who has the alert in hand needs no message about it. */
function take(state: AlertState, status: AlertStatus, kind: EventKind, dueAt: Date | null = null): Outcome {
  const held = status === 'snoozed' ? state.memory.held : undefined;
  const memory = { ...state.memory, held, baseline: Math.max(1, state.count) };
  return { state: { ...state, status, dueAt, memory }, event: { kind, channels: [] } };
}

/** Every change of an alert's status, and every decision to tell somebody. `count` already includes the findings. */
export function step(state: AlertState, input: Input, now: Date): Outcome {
  const { status } = state;
  switch (input.type) {
    case 'live-findings':
      return onLiveFindings(state, input, input.shownAt);
    case 'quiet-findings':
      return onQuietFindings(state, input.latest);
    case 'emptied':
      if (!state.memory.told || status === 'snoozed') return { state };
      return { state: { ...state, dueAt: new Date(now.getTime() + WITHDRAWAL_GRACE_MS) } };
    case 'tick':
      return onTick(state, now);
    case 'acknowledge':
      return status === 'acknowledged' ? { state } : take(state, 'acknowledged', 'acknowledged');
    case 'snooze':
      return take(state, 'snoozed', 'snoozed', input.until);
    case 'reopen':
      return status === 'open' ? { state } : take(state, 'open', 'reopened');
    case 'resolve':
      return status === 'resolved' ? { state } : close(state, 'resolved', 'resolved', now);
    case 'false_positive': {
      if (status === 'false_positive' && !input.hasException) return { state };
      const closed = close(state, 'false_positive', 'false_positive', now);
      closed.state.memory.hasException = input.hasException;
      return closed;
    }
  }
}
