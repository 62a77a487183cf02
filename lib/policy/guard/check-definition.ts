import { LRUCache } from 'lru-cache';
import { auditTool } from '@/lib/policy/audit-tool';
import { definitionHash } from '@/lib/policy/definition-hash';
import type { RuleContext } from '@/lib/rules/define-rule';
import { toolDescriptionRisk } from '@/lib/rules/tools/tool-description-risk';
import type { GuardReason, ToolDefinition } from '@/lib/session/types';
import { tuningFor } from './objections';
import { reason } from './reasons';

const rejections = new LRUCache<string, boolean>({ max: 5000 });

/** An approval settles it. Until a tool has one, the description's audit decides. */
export function checkDefinition(
  context: RuleContext,
  definition: ToolDefinition,
  approvedHashes: readonly string[] = [],
): GuardReason[] {
  const hash = definitionHash(definition);
  if (approvedHashes.length > 0) return approvedHashes.includes(hash) ? [] : [reason('definition')];
  if (!tuningFor(toolDescriptionRisk, context, definition.name).enabled) return [];
  const signature = context.policyOf(definition.name)?.signature;
  const key = `${hash} ${signature?.action}`;
  const isRejected = rejections.get(key) ?? auditTool(definition, { signature }).verdict === 'reject';
  rejections.set(key, isRejected);
  return isRejected ? [reason('tool-description-risk')] : [];
}
