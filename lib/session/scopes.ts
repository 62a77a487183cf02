import type { SpanNode } from './tree';

/** Where a span stands among the agents of its trace. */
export interface Scope {
  /** The outermost agent or chain: one turn of the conversation. */
  run?: SpanNode;
  /** The nearest agent. */
  agent?: SpanNode;
  /** The nearest agent that works for another one. */
  subAgent?: SpanNode;
  /** The nearest model call, tool, retriever or aside below that agent. */
  within?: SpanNode;
  /** The nearest tool, retriever or aside below that agent. A model called there is outside the conversation. */
  helper?: SpanNode;
}

export const nameOfNode = ({ identity, span }: SpanNode): string => identity.name ?? span.name;

function enter(scope: Scope, node: SpanNode): Scope {
  const { role } = node.identity;
  if (role === undefined || role === 'listing') return scope;
  if (role === 'model') return { ...scope, within: node };
  if (role !== 'agent' && role !== 'chain') return { ...scope, within: node, helper: node };
  const run = scope.run ?? (scope.within || scope.subAgent ? undefined : node);
  if (role === 'chain') return { ...scope, run };
  return { run, agent: node, subAgent: scope.helper ? node : scope.subAgent };
}

function walk(nodes: SpanNode[], delegates: (outer: SpanNode, inner: SpanNode) => boolean): Map<SpanNode, Scope> {
  const around = new Map<SpanNode, Scope>();
  const inside = new Map<SpanNode | undefined, Scope>();
  for (const node of nodes) {
    const outer = inside.get(node.parent) ?? {};
    const inner = enter(outer, node);
    if (inner.agent === node && outer.agent && delegates(outer.agent, node)) inner.subAgent = node;
    around.set(node, outer);
    inside.set(node, inner);
  }
  return around;
}

/**
 * The scope around each span. An agent inside a tool is a sub-agent. So is one inside an agent that calls its model
 * again afterwards; otherwise it took the conversation over and speaks to the user.
 */
export function scopesOf(nodes: SpanNode[]): Map<SpanNode, Scope> {
  const scopes = walk(nodes, () => false);
  const lastModelCall = new Map<SpanNode, number>();
  let agentsNest = false;
  for (const [{ identity, span }, { agent, helper }] of scopes) {
    if (!agent) continue;
    agentsNest ||= identity.role === 'agent';
    if (identity.role === 'model' && !helper)
      lastModelCall.set(agent, Math.max(span.start, lastModelCall.get(agent) ?? 0));
  }
  return agentsNest ? walk(nodes, (outer, inner) => (lastModelCall.get(outer) ?? -1) > inner.span.start) : scopes;
}
