import type { StoredTrace } from '@/lib/evidence/load';
import { sessionKeyOf, type Vault } from '@/lib/keys/vault';
import { assignedNodes, type SpanNode } from '@/lib/session/tree';
import type { Fate } from './closed-sessions';
import { keyInTrace, type RemovedSpan, toRemovedSpan } from './removed-spans';

export interface Removal {
  trace: StoredTrace;
  /** By the key of a session's id. */
  fateOf(key: string): Fate | undefined;
  /** Parts that came later have not been analysed, so they are no part of what is removed. */
  until?: Date;
}

export interface Sifted {
  /** Those of earlier removals too. */
  removed: RemovedSpan[];
  /** How many spans went this time. */
  spanCount: number;
  /** The ids of the sessions that remain, and of their spans. */
  sessionIds: Set<string>;
  spanIds: Set<string>;
}

/** An id that arrives above the spans of an erased trace only gives the erased session a name. */
function lateNames(vault: Vault, { traceId, removed }: StoredTrace, nodes: SpanNode[]): Set<string | undefined> {
  if (!removed.some(({ erased }) => erased)) return new Set();
  const provisional = sessionKeyOf(vault, traceId);
  const erasedIds = new Set(removed.flatMap(({ id, of, erased }) => (erased && of === provisional ? id : [])));
  const inherited = new Map<SpanNode | undefined, string | undefined>();
  for (const node of nodes) inherited.set(node, node.identity.sessionId || inherited.get(node.parent));
  return new Set(nodes.filter(({ span }) => erasedIds.has(span.spanId)).map((node) => inherited.get(node)));
}

/** Decides which spans of a trace go. */
export function siftTrace(vault: Vault, { trace, fateOf, until }: Removal): Sifted {
  const nodes = assignedNodes(trace.read({ until }));
  const erasedNames = lateNames(vault, trace, nodes);
  const keys = new Map<string, string>();
  const gone = new Map<string, RemovedSpan>();
  let spanCount = 0;
  let remaining: SpanNode[] = [];
  for (const node of nodes) {
    const { span, sent, sessionId = '' } = node;
    if (span.isRemoved) continue;
    const key = keys.getOrInsertComputed(sessionId, () => keyInTrace(vault, trace.removed, sessionId));
    const fate = erasedNames.has(sessionId) ? 'erased' : fateOf(key);
    if (!fate) remaining.push(node);
    else gone.set(span.spanId, toRemovedSpan(node, key, fate === 'erased'));
    if (fate && sent) spanCount++;
  }
  const removed = trace.removed.concat([...gone.values()]);
  if (until && until < trace.arrivedAt) {
    remaining = assignedNodes(trace.read({ removed })).filter(({ span }) => !span.isRemoved);
  }
  return {
    removed,
    spanCount,
    sessionIds: new Set(remaining.map(({ sessionId = '' }) => sessionId)),
    spanIds: new Set(remaining.map(({ span }) => span.spanId)),
  };
}
