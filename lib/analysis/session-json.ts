import type { Lineage, Link, MatchKind, Source, SourceKind } from '@/lib/lineage/types';
import { describeFinding } from '@/lib/rules/describe';
import type { Finding, Severity } from '@/lib/rules/types';
import type { Masked } from '@/lib/sensitive/mask';
import type { Session } from '@/lib/session/types';

type Mask = (text: string) => Masked;
type FindingOutline = Pick<Finding, 'rule' | 'severity' | 'facts' | 'tool' | 'target'>;

interface SourceJson {
  kind: SourceKind;
  tool?: Masked;
  callId?: Masked;
  path: Masked;
}

interface LinkJson {
  start: number;
  end: number;
  match: MatchKind;
  sources: SourceJson[];
}

/** A session as `scan --json` and the API give it. */
export interface SessionJson {
  sessionId: Masked;
  traceIds: string[];
  toolCalls: { callId: Masked | null; tool: Masked; failed: boolean }[];
  findings: { rule: string; severity: Severity; title: string; tool: string; target: string }[];
  replies?: { traceId: string; step: string; text: Masked; links: LinkJson[] }[];
}

function toSourceJson({ kind, field: { step, path } }: Source, mask: Mask): SourceJson {
  if (step.kind === 'tool_description') return { kind, tool: mask(step.definition.name), path: mask(path) };
  if (step.kind !== 'tool_result') return { kind, path: mask(path) };
  return { kind, tool: mask(step.tool), callId: step.callId ? mask(step.callId) : undefined, path: mask(path) };
}

function toLinkJson({ start, end, match, sources }: Link, mask: Mask): LinkJson {
  return { start, end, match, sources: sources.map((source) => toSourceJson(source, mask)) };
}

/** Includes `replies` when given the lineage. */
export function toSessionJson(
  session: Session,
  findings: FindingOutline[],
  mask: Mask,
  lineage?: Lineage,
): SessionJson {
  const names = new Map<string, Masked>();
  const maskName: Mask = (name) => {
    const masked = names.get(name) ?? mask(name);
    names.set(name, masked);
    return masked;
  };
  const failedCalls = new Set(session.steps.map((step) => step.kind === 'tool_result' && step.failed && step.callStep));
  return {
    sessionId: mask(session.id),
    traceIds: session.traceIds,
    toolCalls: session.steps
      .filter((step) => step.kind === 'tool_call')
      .map(({ id, callId, tool }) => ({
        callId: callId ? maskName(callId) : null,
        tool: maskName(tool),
        failed: failedCalls.has(id),
      })),
    findings: findings.map((finding) => ({
      rule: finding.rule,
      severity: finding.severity,
      title: describeFinding(finding),
      tool: finding.tool,
      target: finding.target,
    })),
    replies:
      lineage &&
      session.steps.flatMap((step) =>
        step.kind === 'reply'
          ? {
              traceId: step.traceId,
              step: step.id,
              text: mask(step.text),
              links: lineage.linksOf(step).map((link) => toLinkJson(link, maskName)),
            }
          : [],
      ),
  };
}
