import { groupBy } from '@/lib/collections';
import { fillIn, readSpan } from '@/lib/dialects/list';
import type { Content, Role } from '@/lib/dialects/types';
import { signatureOf } from './calls';
import { nameOfNode, type Scope } from './scopes';
import type { SpanNode } from './tree';

export interface Reading {
  node: SpanNode;
  role: Role;
  scope: Scope;
  content: Content;
}

function isWorthReading(role: Role, scope: Scope): boolean {
  if (role === 'agent' || role === 'chain') return !scope.run && !scope.within && !scope.subAgent;
  return role !== 'aside';
}

/** Two instrumentations of one client nest their spans. A span around several calls only sums them up. */
function mergeModelCalls(outer: Reading, inner: Reading[]): Reading[] {
  const [only] = inner;
  if (only && inner.length === 1) {
    if (outer.content.input?.cut && only.content.input && !only.content.input.cut) outer.content.input = undefined;
    fillIn(outer.content, only.content);
    return inner;
  }
  return inner.some(({ content }) => content.output?.parts.length) ? [outer] : inner;
}

/** A framework's tool span, an MCP client's and the server's are one execution. Clients often prefix the name. */
function isSameExecution(outer: Reading, inner: Reading): boolean {
  const [a, b] = [outer.content, inner.content];
  if (a.callId && b.callId) return a.callId === b.callId;
  if (!nameOfNode(outer.node).endsWith(nameOfNode(inner.node))) return false;
  const areComparable = a.arguments?.startsWith('{') && b.arguments?.startsWith('{');
  return !areComparable || signatureOf(a.arguments) === signatureOf(b.arguments);
}

function mergeExecutions(outer: Reading, inner: Reading[]): Reading[] {
  const copies = inner.filter((reading) => isSameExecution(outer, reading));
  // Of several attempts, the last decides the outcome.
  fillIn(outer.content, copies.at(-1)?.content);
  return copies;
}

/** The content of the spans that have any, with the spans that report one call merged. */
export function readNodes(scopes: Map<SpanNode, Scope>): Reading[] {
  const readings: Reading[] = [];
  for (const [node, scope] of scopes) {
    const { role } = node.identity;
    if (role && isWorthReading(role, scope)) readings.push({ node, role, scope, content: readSpan(node.span, role) });
  }
  const nested = groupBy(readings, ({ role, scope }) =>
    scope.within?.identity.role === role ? scope.within : undefined,
  );
  if (nested.size === 0) return readings;
  const merged = new Set<Reading>();
  for (const outer of readings.toReversed()) {
    const inner = nested.get(outer.node);
    if (!inner || (outer.role !== 'model' && outer.role !== 'tool')) continue;
    for (const copy of (outer.role === 'model' ? mergeModelCalls : mergeExecutions)(outer, inner)) merged.add(copy);
  }
  return readings.filter((reading) => !merged.has(reading));
}
