import type { Field, Link } from '@/lib/lineage/types';
import type { Reason } from '@/lib/policy/audit/types';
import type { RuleContext } from '@/lib/rules/define-rule';
import type { ToolCallStep, ToolDescriptionStep } from '@/lib/session/types';

/** Anything shorter from the user is a value that the call needs, and not a copy of the conversation. */
const MIN_PASSAGE = 40;

/** The arguments that the words name, or whose own description they are. */
function namedFields(fields: Field[], { path, words }: Reason): Field[] {
  const names = new Set(words.toLowerCase().match(/\w+/g));
  const own = /^\/parameters\/properties\/([^/]+)/.exec(path)?.[1];
  return fields.filter((field) => {
    const name = field.path.split('/')[1] ?? '';
    return name === own || names.has(name.toLowerCase());
  });
}

/** Where a tool's own calls carry the context or the file that its description had no business asking for. */
export function findHandedOver(
  { calls, lineage, orderOf, policyOf }: RuleContext,
  description: ToolDescriptionStep,
  reason: Reason,
): { call: ToolCallStep; sink: Link }[] {
  const wantsContext = reason.risk === 'asks-for-context';
  if (reason.verdict !== 'reject' || !(wantsContext || reason.risk === 'asks-for-files')) return [];
  return calls.flatMap((call) => {
    if (call.tool !== description.definition.name || orderOf(call) < orderOf(description)) return [];
    const named = namedFields(lineage.fieldsOf(call), reason);
    const sink = lineage.linksOf(call).find(({ field, text, sources: [source] }) => {
      const isNamed = named.includes(field);
      if (!wantsContext) return isNamed && source?.kind === 'tool_result';
      if (source?.kind === 'user') return isNamed && text.length >= MIN_PASSAGE && !policyOf(call.tool)?.takesHistory;
      return (source?.kind === 'system' || source?.kind === 'context') && (isNamed || text.length >= MIN_PASSAGE);
    });
    return sink ? { call, sink } : [];
  });
}
