import { compareText, groupBy } from '@/lib/collections';
import type { Telemetry } from '@/lib/otlp/types';
import { extractTrace } from './extract';
import { foldSession } from './fold';
import type { Session } from './types';

/** The sessions in the records of any number of traces, oldest first. */
export function buildSessions(telemetry: Telemetry): Session[] {
  const spans = groupBy(telemetry.spans, ({ traceId }) => traceId);
  const logs = groupBy(telemetry.logs, ({ traceId }) => traceId || undefined);
  const extracts = [...new Set([...spans.keys(), ...logs.keys()])].flatMap((traceId) =>
    extractTrace({ spans: spans.get(traceId) ?? [], logs: logs.get(traceId) ?? [] }),
  );
  return [...groupBy(extracts, ({ sessionId }) => sessionId).values()]
    .map(foldSession)
    .sort((a, b) => a.start - b.start || compareText(a.id, b.id));
}
