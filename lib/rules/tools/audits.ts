import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { perObject } from '@/lib/collections';
import type { Range } from '@/lib/lineage/types';
import type { Audit, AuditOptions, Reason } from '@/lib/policy/audit/types';
import { auditTool } from '@/lib/policy/audit-tool';
import { perRun, type RuleContext } from '@/lib/rules/define-rule';
import { textOfDefinition } from '@/lib/session/packing';
import type { ToolDefinition, ToolDescriptionStep } from '@/lib/session/types';

export interface AuditedTool extends Audit {
  step: ToolDescriptionStep;
}

/** An agent offers the same tools in every session, so each set is judged once. Sizes are in characters. */
const cache = new LRUCache<string, Audit[]>({
  max: 1000,
  maxSize: 20_000_000,
  sizeCalculation: (audits, key) => key.length + JSON.stringify(audits).length,
});

/** Not `definitionHash`: an audit's reasons come in the order of the schema's keys, which that ignores. */
const digestOf = perObject((definition: ToolDefinition) =>
  createHash('sha256').update(textOfDefinition(definition), 'utf16le').digest('base64'),
);

function audit({ session, policyOf }: RuleContext, strict: boolean): AuditedTool[] {
  const steps = session.steps.filter((step) => step.kind === 'tool_description');
  if (steps.length === 0) return [];
  const inputs = steps.map(({ definition }) => ({ definition, signature: policyOf(definition.name)?.signature }));
  const key = JSON.stringify([strict, inputs.map(({ definition, signature }) => [digestOf(definition), signature])]);
  let audits = cache.get(key);
  if (!audits) {
    const shared: AuditOptions = { strict, otherTools: inputs.map(({ definition }) => definition.name) };
    audits = inputs.map(({ definition, signature }) => auditTool(definition, { ...shared, signature }));
    cache.set(key, audits);
  }
  return steps.flatMap((step, at) => (audits[at]?.reasons.length ? { ...audits[at], step } : []));
}

/** The session's definitions that the audit objects to. */
export const riskyTools = perRun((context) => audit(context, false));
export const strictlyRiskyTools = perRun((context) => audit(context, true));

export function rangeOf(
  { lineage }: RuleContext,
  step: ToolDescriptionStep,
  { path, start, end }: Reason,
): Range | undefined {
  const field = lineage.fieldsOf(step).find((candidate) => candidate.path === path);
  return field && { field, start, end };
}
