'use client';

import '@xyflow/react/dist/style.css';
import {
  Background,
  BaseEdge,
  Controls,
  type Edge,
  EdgeLabelRenderer,
  type EdgeProps,
  Handle,
  MarkerType,
  type Node,
  type NodeProps,
  Panel,
  Position,
  ReactFlow,
} from '@xyflow/react';
import clsx from 'clsx';
import { Workflow } from 'lucide-react';
import Link from 'next/link';
import { type ReactNode, useMemo } from 'react';
import { Badge, SeverityIcon } from '@/components/ui/badge';
import { plural } from '@/components/ui/format';
import { RecordedText } from '@/components/ui/recorded-text';
import { EmptyState } from '@/components/ui/states';
import { colorOf, sourceTone, toneStyle } from '@/components/ui/tone';
import { withQuery } from '@/lib/views/paths';
import type { FlowEdge, FlowNode, GraphView } from '@/lib/views/session/graph';
import { ROLES, RoleIcon } from './roles';
import { isSame, useSession } from './session-context';
import { TurnPager } from './turn-pager';

function StepNode({ data: { node, href } }: NodeProps<Node<{ node: FlowNode; href: string }>>): ReactNode {
  return (
    <Link
      href={href}
      prefetch={false}
      style={toneStyle(node.severity ?? 'muted')}
      className={clsx(
        'pointer-events-auto flex size-full flex-col justify-center gap-1 rounded-lg border bg-raised px-2.5 text-ink shadow-xs hover:border-accent',
        node.severity ? 'border-(--tone)/60' : 'border-line-strong',
      )}
    >
      <Handle type="target" position={Position.Top} className="invisible" />
      <span className="flex items-center gap-2">
        <RoleIcon of={node.role} />
        <span className="min-w-0 flex-1 truncate font-semibold">
          {node.tool ? <RecordedText mono text={node.tool} className="whitespace-nowrap" /> : ROLES[node.role].label}
        </span>
        {node.failed && <Badge tone="bad">Failed</Badge>}
        {node.severity && <SeverityIcon severity={node.severity} />}
      </span>
      <span className="truncate text-faint text-xs">
        Turn {node.turn}
        {node.preview && (
          <>
            {' · '}
            <RecordedText text={node.preview} className="whitespace-nowrap" />
          </>
        )}
      </span>
      <Handle type="source" position={Position.Bottom} className="invisible" />
    </Link>
  );
}

/** A smooth line along the layout's route, which keeps clear of the nodes. */
function pathThrough(points: FlowEdge['points']): string {
  return points
    .map(({ x, y }, index) => {
      const next = points[index + 1];
      if (index === 0) return `M${x} ${y}`;
      return next ? `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}` : `L${x} ${y}`;
    })
    .join('');
}

function FlowLine({ data, markerEnd }: EdgeProps<Edge<{ edge: FlowEdge }>>): ReactNode {
  const { selection, select } = useSession();
  if (!data) return null;
  const { edge } = data;
  const tone = sourceTone(edge.kind);
  const chosen = isSame(selection, edge.selection);
  return (
    <>
      <BaseEdge
        path={pathThrough(edge.points)}
        markerEnd={markerEnd}
        style={{ stroke: colorOf(tone), strokeWidth: chosen || edge.severity ? 2 : 1.25 }}
      />
      <EdgeLabelRenderer>
        <button
          type="button"
          aria-pressed={chosen}
          onClick={() => select(edge.selection)}
          style={{
            ...toneStyle(tone),
            transform: `translate(-50%, -50%) translate(${edge.label.x}px, ${edge.label.y}px)`,
          }}
          className="nopan pointer-events-auto absolute flex h-6 max-w-44 items-center gap-1.5 rounded-full border border-(--tone)/40 bg-raised px-2 font-mono text-2xs text-ink hover:border-(--tone) aria-pressed:ring-(--tone) aria-pressed:ring-2"
        >
          {edge.severity && <SeverityIcon severity={edge.severity} />}
          <RecordedText text={edge.quote} className="truncate" />
          {edge.count > 1 && <span className="text-faint">+{edge.count - 1}</span>}
        </button>
      </EdgeLabelRenderer>
    </>
  );
}

const NODE_TYPES = { step: StepNode };
const EDGE_TYPES = { flow: FlowLine };
/** A large graph opens on its first steps, since all of it would be too small to read. */
const NODES_IN_FIRST_VIEW = 14;

export function FlowGraph({ view, conversationPath }: { view: GraphView; conversationPath: string }): ReactNode {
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
            fitView
            fitViewOptions={{ nodes: nodes.slice(0, NODES_IN_FIRST_VIEW), maxZoom: 1.1, minZoom: 0.5 }}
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
