import * as z from 'zod';
import { SEVERITIES } from '@/lib/rules/types';

// What outside scripts may rely on. An answer may hold more fields than these.

const { looseObject: object, array } = z;
const text = z.string();
const time = z.iso.datetime();

export const errorAnswer = z.object({ error: text.describe('One sentence, for a person') });

export const listAnswer = (item: z.ZodType): z.ZodObject => object({ items: array(item) });

export const pageAnswer = (item: z.ZodType = object({})): z.ZodObject =>
  listAnswer(item).extend({ nextCursor: text.nullable().describe('Send it as "cursor". Null on the last page') });

export const statusAnswer = object({
  spans: z.int().describe('Distinct spans, of those analysed so far'),
  pendingAnalysis: z.int().describe('0 once everything acknowledged is analysed'),
});

const finding = object({ rule: text, severity: z.enum(SEVERITIES), title: text });

export const findingsAnswer = pageAnswer(finding.extend({ id: text, agent: text, time })).extend({ total: z.int() });

const source = object({
  kind: z.enum(['user', 'system', 'context', 'tool_description', 'tool_result', 'tool_error', 'document']),
  tool: text.optional(),
  callId: text.optional(),
  path: text.describe("A JSON Pointer into the tool's return value. Empty for plain text"),
});

const link = object({
  start: z.int().describe('An index into the text, in UTF-16 units'),
  end: z.int(),
  match: text.describe('Such as exact, reformatted, decoded or similar'),
  sources: array(source).describe('Likeliest origin first. Empty for an unsourced value'),
});

export const sessionAnswer = object({
  key: text,
  sessionId: text,
  traceIds: array(text),
  toolCalls: array(object({ callId: text.nullable(), tool: text, failed: z.boolean() })),
  findings: array(finding),
  replies: array(object({ traceId: text, text, links: array(link) })),
});

export const searchAnswer = pageAnswer(
  object({ sessionId: text, sessionKey: text, sentOut: z.boolean().describe('A reply or an argument holds it') }),
);

export const newIncidentAnswer = object({ id: text });

export const incidentAnswer = object({
  steps: array(object({ id: text, answer: z.unknown(), evidence: array(z.unknown()) })).describe(
    'The six of the replay',
  ),
  suggestedCauses: array(z.unknown()),
});

export const logAnswer = pageAnswer(
  object({ id: text, time, actorKind: text, actor: text, action: text, subject: text, detail: text.nullable() }),
);
