import { groupBy } from '@/lib/collections';
import { evidenceIncomplete } from '@/lib/rules/evidence-incomplete';
import type { Masked } from '@/lib/sensitive/mask';
import { viewFindings } from './findings';
import type { FindingView, ViewedSession } from './types';

const MOST_FINDINGS = 50;

export interface SummaryView {
  id: Masked;
  agent: Masked;
  environment?: Masked;
  user?: Masked;
  models: Masked[];
  start: number;
  end: number;
  counts: Record<'turns' | 'toolCalls' | 'failedCalls' | 'traces' | 'spans' | 'findings', number>;
  findings: FindingView[];
  /** What is missing and how to mend the sender. Stated even when its rule is switched off. */
  gaps: string[];
}

export function viewSummary(viewed: ViewedSession): SummaryView {
  const { session, findings, mask } = viewed;
  const { steps } = session;
  const models = new Set(steps.flatMap((step) => (step.kind === 'model_call' && step.model) || []));
  return {
    id: mask(session.id),
    agent: mask(session.agent),
    environment: session.environment ? mask(session.environment) : undefined,
    user: session.userId ? mask(session.userId) : undefined,
    models: [...models].slice(0, 5).map((model) => mask(model)),
    start: session.start,
    end: session.end,
    counts: {
      turns: steps.filter((step) => step.kind === 'user' && !step.subAgent).length,
      toolCalls: steps.filter((step) => step.kind === 'tool_call').length,
      failedCalls: steps.filter((step) => step.kind === 'tool_result' && step.failed).length,
      traces: session.traceIds.length,
      spans: session.spanCount,
      findings: findings.length,
    },
    findings: viewFindings(viewed, findings, MOST_FINDINGS),
    gaps: [...groupBy(session.gaps, ({ kind }) => kind)].map(([gap, { length }]) =>
      evidenceIncomplete.describe({ gap, spans: length }),
    ),
  };
}
