import type { Telemetry } from '@/lib/otlp/types';
import { distinctLogs, distinctSpans } from './distinct';
import { nodesBySession } from './tree';

/** The distinct records of one trace that belong to a session, in order of time. */
export function spansOfSession(trace: Telemetry, sessionId: string): Telemetry {
  const nodes = nodesBySession(trace).get(sessionId) ?? [];
  const spanIds = new Set(nodes.map(({ span }) => span.spanId));
  return {
    spans: distinctSpans(nodes.flatMap(({ sent }) => sent ?? [])),
    logs: distinctLogs(trace.logs.filter(({ spanId }) => spanIds.has(spanId))),
  };
}
