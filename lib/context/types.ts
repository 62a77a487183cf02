import * as z from 'zod';
import { CONTEXT_LEVELS } from '@/lib/session/types';

export const REPLY = 'reply';

export const auditedFieldSchema = z.object({
  name: z.string(),
  segment: z.string(),
  source: z.string().optional(),
  level: z.enum(CONTEXT_LEVELS).optional(),
  inPrompt: z.boolean().describe('False for a field that was withheld'),
  inferred: z.boolean().describe("Read from the prompt's structure, and not declared by the sender"),
});

export const fieldFlowSchema = z.object({
  field: z.string(),
  sink: z.string().describe('"reply", or "tool:" and the name of a tool'),
});

export const fieldChangeSchema = z.object({
  field: z.string(),
  change: z.enum(['entered', 'withheld', 'left', 'level', 'source']),
});

export const promptInputSchema = z.object({
  segment: z.enum(['system-prompt', 'tool-definitions', 'history', 'user-message', 'tool-result', 'document']),
  source: z.string().optional().describe('The tool or the retriever'),
});

export const auditedCallSchema = z.object({
  time: z.date(),
  agent: z.string(),
  sessionKey: z.string(),
  userKey: z.string().nullable().describe('A keyed digest of the user id'),
  traceId: z.string().describe('The request'),
  step: z.string(),
  number: z.int().describe("Its place among the session's model calls, from 1"),
  model: z.string().optional(),
  subAgent: z.string().optional(),
  carried: z.boolean().describe('The fields were declared for an earlier call of the same turn or system prompt'),
  inputs: z.array(promptInputSchema),
  fields: z.array(auditedFieldSchema),
  flows: z.array(fieldFlowSchema).describe('The fields that this call wrote into a reply or an argument'),
  changes: z.array(fieldChangeSchema).describe('Against the call before it'),
});

export type AuditedField = z.infer<typeof auditedFieldSchema>;
export type FieldFlow = z.infer<typeof fieldFlowSchema>;
export type FieldChange = z.infer<typeof fieldChangeSchema>;
export type PromptInput = z.infer<typeof promptInputSchema>;
export type AuditedCall = z.infer<typeof auditedCallSchema>;

export const UNSET = 'unset';

export const toolSink = (tool: string): string => `tool:${tool}`;
export const sinkLabel = (sink: string): string => (sink === REPLY ? 'Replies' : sink.slice('tool:'.length));
