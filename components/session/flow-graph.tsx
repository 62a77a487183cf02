'use client';

import '@xyflow/react/dist/style.css';
import { Background, Controls, MarkerType, Panel, ReactFlow, type Rect } from '@xyflow/react';
import { Workflow } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { plural } from '@/components/ui/format';
import { EmptyState } from '@/components/ui/states';
import { colorOf, sourceTone } from '@/components/ui/tone';
import { withQuery } from '@/lib/views/paths';
import type { GraphView } from '@/lib/views/session/graph';
import { FlowLine, StepNode } from './flow-parts';
import { useSession } from './session-context';
import { TurnPager } from './turn-pager';

const NODE_TYPES = { step: StepNode };
const EDGE_TYPES = { flow: FlowLine };
const FIRST_VIEW = { leastWidth: 720, height: 900, labelReach: 70 };

/** All of a tall graph would be too small to read, so it opens at the selected step, or else at its top. */
function firstView({ nodes, edges }: GraphView, selected: string | undefined): Rect {
  const { leastWidth, height, labelReach } = FIRST_VIEW;
  const target = edges.find(({ selection }) => selection.step === selected)?.to ?? selected;
  const top = Math.max(0, (nodes.find(({ step }) => step === target)?.y ?? 0) - height * 0.8);
  const labels = edges.map(({ label }) => ({ x: label.x - labelReach, y: label.y, width: 2 * labelReach, height: 0 }));
  const boxes = [...nodes, ...labels].filter(({ y }) => y >= top && y < top + height);
  const left = Math.min(...boxes.map(({ x }) => x));
  const right = Math.max(...boxes.map(({ x, width }) => x + width));
  const width = Math.max(right - left, leastWidth);
  return {
    x: (left + right - width) / 2,
    y: top,
    width,
    height: Math.max(...boxes.map((box) => box.y + box.height)) - top,
  };
}

export function FlowGraph({ view, conversationPath }: { view: GraphView; conversationPath: string }): ReactNode {
  const { selection } = useSession();
  const { nodes, edges } = useMemo(
    () => ({
      nodes: view.nodes.map((node) => {
        const { step, x, y, width, height } = node;
        return {
          id: step,
          type: 'step',
          position: { x, y },
          width,
          height,
          data: { node, href: withQuery(conversationPath, { at: step }) },
        };
      }),
      edges: view.edges.map((edge) => ({
        id: `${edge.from} ${edge.to}`,
        type: 'flow',
        source: edge.from,
        target: edge.to,
        markerEnd: {
          type: MarkerType.ArrowClosed,
          color: colorOf(sourceTone(edge.kind)),
          markerUnits: 'userSpaceOnUse',
          width: 22,
          height: 22,
        },
        data: { edge },
      })),
    }),
    [view, conversationPath],
  );
  return (
    <>
      <section aria-label="Flow graph" className="flow-graph flex min-h-0 flex-1">
        {nodes.length === 0 ? (
          <EmptyState icon={Workflow} title="No flows to draw">
            No tool was called here, and no reply holds text from a source.
          </EmptyState>
        ) : (
          <ReactFlow
            key={`${view.index} ${nodes.length} ${edges.length}`}
            defaultNodes={nodes}
            defaultEdges={edges}
            nodeTypes={NODE_TYPES}
            edgeTypes={EDGE_TYPES}
            onInit={(flow) => flow.fitBounds(firstView(view, selection?.step), { padding: '28px' })}
            minZoom={0.1}
            panOnScroll
            nodesDraggable={false}
            nodesConnectable={false}
            nodesFocusable={false}
            edgesFocusable={false}
            elementsSelectable={false}
          >
            <Background />
            <Controls showInteractive={false} />
            {view.omittedEdges > 0 && (
              <Panel position="top-left" className="floating px-2 py-1 text-muted text-xs">
                Not drawn: {plural(view.omittedEdges, 'more flow')}. The conversation shows them all.
              </Panel>
            )}
          </ReactFlow>
        )}
      </section>
      <TurnPager index={view.index} pages={view.pages} />
    </>
  );
}
