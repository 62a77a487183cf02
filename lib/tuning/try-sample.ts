import * as z from 'zod';
import type { Access } from '@/lib/access/access';
import { analyse } from '@/lib/analysis/analyse';
import { secretDigest, vaultOf } from '@/lib/keys/vault';
import { describeFinding } from '@/lib/rules/describe';
import type { Severity } from '@/lib/rules/types';
import { sensitiveValuesOf } from '@/lib/sensitive/field-values';
import { findInternalDetails } from '@/lib/sensitive/internal-details';
import { findKnownValues } from '@/lib/sensitive/known-values';
import { createMasker, type Masked } from '@/lib/sensitive/mask';
import { redactSession } from '@/lib/sensitive/redact-session';
import { type Chat, chat } from '@/lib/session/chat';
import { preview, proposalSchema } from './proposal';

const text = z.string().max(5000).default('');
const tool = z.string().min(1).max(200);

export const sampleSchema = proposalSchema.extend({
  agent: z.string().max(200).default(''),
  source: z.object({
    kind: z.enum(['tool_result', 'tool_error', 'user', 'system', 'document', 'tool_description']),
    tool: tool.default('source_tool'),
    text,
  }),
  sink: z.object({ kind: z.enum(['reply', 'argument']), tool: tool.default('sink_tool'), text }),
});

export type Sample = z.infer<typeof sampleSchema>;

export interface SampleResult {
  /** What is recognised in the two texts: a built-in kind, a pattern's name, or `confidential`. */
  values: { kind: string; text: string }[];
  findings: { rule: string; severity: Severity; title: string; silenced: boolean }[];
  /** The sink, as a page would show it. */
  masked: Masked;
}

function conversationOf({ source: { kind, tool, text }, sink }: Sample): Chat {
  const opening = {
    tool_result: chat().tool(tool, {}, text),
    tool_error: chat().toolFails(tool, text),
    user: chat().user(text),
    system: chat().system(text),
    document: chat().document(text),
    tool_description: chat().offers(tool, text),
  }[kind];
  return sink.kind === 'reply' ? opening.reply(sink.text) : opening.tool(sink.tool, sink.text, 'ok');
}

/** Runs a proposal over a conversation of one source and one sink. Nothing is stored. */
export async function trySample(access: Access, sample: Sample): Promise<SampleResult> {
  const { draft } = await preview(access, sample);
  const typed = { ...conversationOf(sample).at(new Date().toISOString()).session(), agent: sample.agent };
  const session = redactSession(typed, secretDigest(await vaultOf(access.project.id)));
  const { lineage, findings, silenced } = analyse(session, draft);
  const findConfidential = findKnownValues(draft.confidentialValues);
  const values = session.steps
    .flatMap((step) => lineage.fieldsOf(step))
    .flatMap((field) =>
      [
        ...sensitiveValuesOf(field, draft),
        ...findInternalDetails(field.text, draft.internalDomains),
        ...findConfidential(field.text).map((span) => ({ ...span, kind: 'confidential' })),
      ].map(({ kind, start, end }) => ({ kind, text: field.text.slice(start, end) })),
    );
  return {
    values: [...new Map(values.map((value) => [`${value.kind} ${value.text}`, value])).values()],
    findings: [...findings, ...silenced.map(({ finding }) => finding)].map((finding, index) => ({
      rule: finding.rule,
      severity: finding.severity,
      title: describeFinding(finding),
      silenced: index >= findings.length,
    })),
    masked: createMasker(session, draft)(sample.sink.text),
  };
}
