import { nameOf } from '@/lib/dialects/reading/values';
import type { Telemetry } from '@/lib/otlp/types';
import { type PackedActivity, pack } from './packing';
import { readActivity } from './read-activity';
import { nodesBySession, type SpanNode } from './tree';
import type { Gap } from './types';

/** Raise this when the same records would give another extract, so that stored ones are rebuilt. */
export const EXTRACT_VERSION = 1;

/** What one trace tells of one session. Plain JSON. */
export interface Extract extends PackedActivity {
  sessionId: string;
  traceId: string;
  /** Over a trace's extracts, these add up to its distinct spans. */
  spanCount: number;
  /** The trace's root span has arrived, so the rest of it most likely has too. */
  hasRoot: boolean;
  agent: string;
  environment?: string;
  userId?: string;
  start: number;
  end: number;
  gaps: Gap[];
}

function extractSession(sessionId: string, nodes: SpanNode[], hasRoot: boolean): Extract {
  // A trace can cross services. The agent is the one that calls the model.
  const { span, identity } = nodes.find((node) => node.identity.role === 'model') ?? (nodes[0] as SpanNode);
  const activity = readActivity(nodes);
  return {
    sessionId,
    traceId: span.traceId,
    spanCount: nodes.filter(({ sent }) => sent).length,
    hasRoot,
    agent: nameOf(span.resource['service.name']) ?? 'unknown_service',
    environment: identity.environment,
    userId: nodes.find((node) => node.identity.userId)?.identity.userId,
    start: nodes.reduce((start, node) => Math.min(start, node.span.start), span.start),
    end: nodes.reduce((end, node) => Math.max(end, node.span.end), span.start),
    gaps: activity.gaps,
    ...pack(activity),
  };
}

/** Reads all records of one trace into one extract for each session that it serves. */
export function extractTrace(trace: Telemetry): Extract[] {
  const hasRoot = trace.spans.some(({ parentSpanId }) => !parentSpanId);
  return [...nodesBySession(trace)].map(([sessionId, nodes]) => extractSession(sessionId, nodes, hasRoot));
}
