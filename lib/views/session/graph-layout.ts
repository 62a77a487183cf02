import { Graph, graphlib, layout } from '@dagrejs/dagre';

export const NODE = { width: 210, height: 64 };
const LABEL = { width: 140, height: 24, labelpos: 'c' } as const;

/** Places nodes, given in the order of the session, so that time runs from top to bottom. */
export function layOut(ids: string[], edges: { from: string; to: string }[]): Graph {
  const graph = new Graph().setGraph({ rankdir: 'TB', nodesep: 28, edgesep: 8, ranksep: 56 });
  for (const id of ids) graph.setNode(id, { ...NODE });
  for (const { from, to } of edges) graph.setEdge(from, to, { ...LABEL });

  // Parts with no flow between them would stand side by side. An edge that is never drawn stacks them.
  const order = new Map(ids.map((id, index) => [id, index]));
  const byOrder = (a = '', b = ''): number => (order.get(a) ?? 0) - (order.get(b) ?? 0);
  const parts = graphlib.alg
    .components(graph)
    .map((part) => part.sort(byOrder))
    .sort((a, b) => byOrder(a[0], b[0]));
  for (const [index, [first]] of parts.entries()) {
    const above = parts[index - 1]?.at(-1);
    if (above && first) graph.setEdge(above, first, {});
  }
  layout(graph);
  return graph;
}
