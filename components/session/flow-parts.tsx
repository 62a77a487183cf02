'use client';

import {
  BaseEdge,
  type Edge,
  EdgeLabelRenderer,
  type EdgeProps,
  Handle,
  type Node,
  type NodeProps,
  Position,
} from '@xyflow/react';
import clsx from 'clsx';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { Badge, SeverityIcon } from '@/components/ui/badge';
import { RecordedText } from '@/components/ui/recorded-text';
import { colorOf, sourceTone, toneStyle } from '@/components/ui/tone';
import type { FlowEdge, FlowNode } from '@/lib/views/session/graph';
import { ROLES, RoleIcon } from './roles';
import { isSame, useSession } from './session-context';

export function StepNode({ data: { node, href } }: NodeProps<Node<{ node: FlowNode; href: string }>>): ReactNode {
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

/** A smooth line through every point of the layout's route, so that its label lies on it. */
function pathThrough(points: FlowEdge['points']): string {
  return points
    .map(({ x, y }, index) => {
      const previous = points[index - 1];
      if (!previous) return `M${x} ${y}`;
      const middle = (previous.y + y) / 2;
      // The ends keep their own direction, since they may meet a node's side.
      const leaving = index === 1 ? `${previous.x} ${previous.y}` : `${previous.x} ${middle}`;
      const arriving = index === points.length - 1 ? `${(previous.x + x) / 2} ${(middle + y) / 2}` : `${x} ${middle}`;
      return `C${leaving} ${arriving} ${x} ${y}`;
    })
    .join('');
}

export function FlowLine({ data, markerEnd }: EdgeProps<Edge<{ edge: FlowEdge }>>): ReactNode {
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
          className="nopan pointer-events-auto absolute flex h-6 max-w-36 items-center gap-1.5 rounded-full border border-(--tone)/40 bg-raised px-2 font-mono text-2xs text-ink hover:border-(--tone) aria-pressed:ring-(--tone) aria-pressed:ring-2"
        >
          {edge.severity && <SeverityIcon severity={edge.severity} />}
          <RecordedText text={edge.quote} className="truncate" />
          {edge.count > 1 && <span className="text-faint">+{edge.count - 1}</span>}
        </button>
      </EdgeLabelRenderer>
    </>
  );
}
