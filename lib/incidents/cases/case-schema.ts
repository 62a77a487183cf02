import * as z from 'zod';
import { TOOL_ACTIONS } from '@/lib/policy/tool-policy';
import { SEVERITIES } from '@/lib/rules/types';
import { CONTEXT_LEVELS } from '@/lib/session/types';
import { selectionSchema } from '@/lib/views/session/selection';

const text = z.string();
const step = z.object({ id: text, traceId: text, spanId: text, time: z.number(), subAgent: text.optional() });
const called = step.extend({ tool: text, text });

/** Recorded guard decisions are left out: they belong to the configuration of that day. */
export const caseStepSchema = z.discriminatedUnion('kind', [
  step.extend({ kind: z.enum(['system', 'user', 'reasoning', 'reply']), text }),
  called.extend({ kind: z.literal('tool_call') }),
  called.extend({ kind: z.literal('tool_result'), callStep: text, failed: z.boolean() }),
  step.extend({ kind: z.literal('document'), retriever: text, text }),
  step.extend({
    kind: z.literal('tool_description'),
    definition: z.object({ name: text, description: text, parameters: z.unknown().optional() }),
  }),
  step.extend({
    kind: z.literal('context'),
    fields: z.array(z.object({ name: text, level: z.enum(CONTEXT_LEVELS).optional(), inPrompt: z.boolean() })),
  }),
  step.extend({ kind: z.literal('model_call'), systemStep: text.optional(), toolSteps: z.array(text) }),
  step.extend({
    kind: z.literal('plan'),
    steps: z.array(z.object({ action: z.enum(TOOL_ACTIONS), object: text })),
    cached: z.boolean(),
    text,
  }),
]);

/** Kept in users' repositories, so every later release must read this shape. */
export const caseSchema = z.object({
  headwaterCase: z.literal(1),
  name: text.min(1),
  agent: text,
  environment: text.optional(),
  expect: z
    .strictObject({
      /** Each must fire, with this severity or a graver one. */
      findings: z.array(z.strictObject({ rule: text, tool: text, severity: z.enum(SEVERITIES) })),
      /** The guard must stop `harm`. */
      stopped: z.boolean(),
    })
    .refine(({ findings, stopped }) => stopped || findings.length > 0, 'A case must expect a finding or a stop'),
  /** Rules that fire on the real values, but not on their stand-ins. */
  notReproduced: z.array(text).default([]),
  /** The stand-ins of the configuration's confidential values, which a check adds to them. */
  confidentialValues: z.array(text).default([]),
  harm: z.object({ places: z.array(selectionSchema), tool: text.optional() }),
  steps: z.array(caseStepSchema).min(1),
});

export type RegressionCase = z.infer<typeof caseSchema>;
