import { groupBy } from '@/lib/collections';
import { identifySpan } from '@/lib/dialects/list';
import type { Identity } from '@/lib/dialects/types';
import type { Telemetry } from '@/lib/otlp/types';
import { recordsOf, type TraceRecord } from './distinct';

export interface SpanNode extends TraceRecord {
  identity: Identity;
  parent?: SpanNode;
  sessionId?: string;
  /** An earlier node has the same span id and other content. */
  conflicts: boolean;
}

/** Parents come before their children. A span whose parent is missing is a root, and so is the first of a cycle. */
function parentsFirst(nodes: SpanNode[]): SpanNode[] {
  const ids = new Set<string>();
  for (const node of nodes) {
    node.conflicts = ids.has(node.span.spanId);
    ids.add(node.span.spanId);
  }
  const children = groupBy(nodes, ({ span }) => span.parentSpanId || undefined);
  const roots = nodes.filter(({ span }) => !span.parentSpanId || !ids.has(span.parentSpanId));
  const ordered = new Set<SpanNode>();
  for (const root of roots.concat(nodes)) {
    if (ordered.has(root)) continue;
    ordered.add(root);
    const queue = [root];
    for (const parent of queue) {
      for (const child of children.get(parent.span.spanId) ?? []) {
        if (ordered.has(child)) continue;
        child.parent = parent;
        ordered.add(child);
        queue.push(child);
      }
      children.delete(parent.span.spanId);
    }
  }
  return [...ordered];
}

const SEVERAL = Symbol('several sessions');

/** In a trace that serves several sessions, a subtree that names only one belongs to it. */
function inheritFromBelow(nodes: SpanNode[]): void {
  const below = new Map<SpanNode, string | typeof SEVERAL>();
  for (const node of nodes.toReversed()) {
    const found = node.sessionId ?? below.get(node);
    if (!node.parent || found === undefined) continue;
    below.set(node.parent, (below.get(node.parent) ?? found) === found ? found : SEVERAL);
  }
  for (const node of nodes) {
    const found = below.get(node);
    node.sessionId ??= typeof found === 'string' ? found : node.parent?.sessionId;
  }
}

function assignSessions(nodes: SpanNode[]): void {
  const named = new Set<string>();
  for (const node of nodes) {
    node.sessionId = node.identity.sessionId || node.parent?.sessionId;
    if (node.sessionId !== undefined) named.add(node.sessionId);
  }
  if (named.size > 1) inheritFromBelow(nodes);
  const [first] = named;
  for (const node of nodes) {
    // Content whose session is unknown must not be shown in someone else's.
    const { role, contextFields } = node.identity;
    const staysApart = named.size > 1 && (contextFields || role === 'model' || role === 'tool' || role === 'retrieval');
    node.sessionId ??= first === undefined || staysApart ? node.span.traceId : first;
  }
}

/** One trace's spans, parents first, each with its session. */
export function assignedNodes(trace: Telemetry): SpanNode[] {
  const nodes = parentsFirst(
    recordsOf(trace)
      .map(({ span, sent }): SpanNode => ({ span, sent, identity: identifySpan(span), conflicts: false }))
      // An application's ordinary log lines do not make a session.
      .filter(({ sent, identity }) => sent || identity.role),
  );
  assignSessions(nodes);
  return nodes;
}

/** One trace's spans by the session that they serve, parents first. */
export function nodesBySession(trace: Telemetry): Map<string, SpanNode[]> {
  return groupBy(assignedNodes(trace), ({ span, sessionId }) => (span.isRemoved ? undefined : sessionId));
}
