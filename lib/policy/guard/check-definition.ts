import { LRUCache } from 'lru-cache';
import type { ReviewedHashes } from '@/lib/policy/agent-policy';
import { auditTool } from '@/lib/policy/audit-tool';
import { definitionHash } from '@/lib/policy/definition-hash';
import type { RuleContext } from '@/lib/rules/define-rule';
import { toolDescriptionRisk } from '@/lib/rules/tools/tool-description-risk';
import type { GuardReason, ToolDefinition } from '@/lib/session/types';
import { tuningFor } from './objections';
import { reason } from './reasons';

const rejections = new LRUCache<string, boolean>({ max: 5000 });

/** A review settles it. What no review covers, the description's audit decides. */
export function checkDefinition(
  context: RuleContext,
  definition: ToolDefinition,
  { approved, rejected }: ReviewedHashes = { approved: [], rejected: [] },
): GuardReason[] {
  const hash = definitionHash(definition);
  // A version that the registry saw without its schema is known by its name and description alone.
  const hashes = [hash, definitionHash({ ...definition, parameters: undefined })];
  if (approved.includes(hash)) return [];
  if (hashes.some((one) => rejected.includes(one))) return [reason('definition')];
  if (approved.length > 0 && !hashes.some((one) => approved.includes(one))) return [reason('definition')];
  if (!tuningFor(toolDescriptionRisk, context, definition.name).enabled) return [];
  const signature = context.policyOf(definition.name)?.signature;
  const key = `${hash} ${signature?.action}`;
  const isRejected = rejections.get(key) ?? auditTool(definition, { signature }).verdict === 'reject';
  rejections.set(key, isRejected);
  return isRejected ? [reason('tool-description-risk')] : [];
}
