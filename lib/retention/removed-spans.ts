import { identifySpan } from '@/lib/dialects/list';
import { sessionKeyOf, type Vault } from '@/lib/keys/vault';
import type { Span, Telemetry } from '@/lib/otlp/types';
import { recordsOf } from '@/lib/session/distinct';
import type { SpanNode } from '@/lib/session/tree';

/**
 * What stays of a removed span: all that decides which session the spans around it belong to. So the other sessions
 * of the trace read as they did, and a resend is known by its id.
 */
export interface RemovedSpan {
  id: string;
  parent: string;
  start: number;
  /** The key of its session's id. */
  of: string;
  /** It carried that id itself. */
  named?: true;
  erased?: true;
}

/** The one row of a trace's evidence that lists them. No digest of a request can equal it. */
export const REMOVED_DIGEST = 'removed';
export const removedPlace = (traceId: string): string => `removed/${traceId}`;

const STAND_IN = 'expired-';

/** Like `sessionKeyOf`, but knows the names that stand in for the ids of removed sessions. */
export function keyInTrace(vault: Vault, removed: RemovedSpan[], sessionId: string): string {
  const standsFor = sessionId.startsWith(STAND_IN) && removed.find(({ of }) => STAND_IN + of === sessionId);
  return standsFor ? standsFor.of : sessionKeyOf(vault, sessionId);
}

export function toRemovedSpan({ span, sent, identity }: SpanNode, of: string, erased: boolean): RemovedSpan {
  return {
    id: span.spanId,
    // Log records whose span never came are no root.
    parent: sent ? span.parentSpanId : 'unknown',
    start: span.start,
    of,
    named: identity.sessionId ? true : undefined,
    erased: erased || undefined,
  };
}

/** Puts an empty span in the place of each removed one, and of any resend of it. */
export function withoutRemoved(vault: Vault, traceId: string, trace: Telemetry, removed: RemovedSpan[]): Telemetry {
  if (removed.length === 0) return trace;
  const ids = new Set(removed.map(({ id }) => id));
  const spans = trace.spans.filter(({ spanId }) => !ids.has(spanId));
  const logs = trace.logs.filter(({ spanId }) => !ids.has(spanId));
  // A session that goes on must not count as two.
  const liveIds = new Set(recordsOf({ spans, logs }).flatMap(({ span }) => identifySpan(span).sessionId || []));
  const names = new Map([...liveIds].map((id) => [sessionKeyOf(vault, id), id]));
  const resource = Object.create(null);
  const empty = removed.map(
    ({ id, parent, start, of, named }): Span => ({
      ...{ resource, scopeName: '', traceId, spanId: id, parentSpanId: parent, name: '', kind: 0, start, end: start },
      ...{ droppedAttributes: 0, events: [], droppedEvents: 0, statusCode: 0, statusMessage: '' },
      attributes: Object.assign(Object.create(null), named && { 'session.id': names.get(of) ?? STAND_IN + of }),
      isRemoved: true,
    }),
  );
  return { spans: spans.concat(empty), logs };
}
