import * as z from 'zod';

export const TRUST_LEVELS = ['unknown', 'low', 'medium', 'high'] as const;
export const TOOL_ACTIONS = ['read', 'create', 'update', 'delete', 'send', 'execute'] as const;

/** What an admin vouches that a tool does. Kept apart from its description, which an attacker may write. */
export const signatureSchema = z.strictObject({
  action: z.enum(TOOL_ACTIONS),
  object: z.string().min(1).max(200),
  risk: z.enum(['low', 'medium', 'high']),
});

/** An absent list allows everything. Fields are JSON Pointers in which `*` stands for any index or key. */
export const toolPolicySchema = z.strictObject({
  owner: z.string().max(200).optional(),
  origin: z.string().max(500).optional(),
  trust: z.enum(TRUST_LEVELS).default('unknown'),
  signature: signatureSchema.optional(),
  argumentFields: z.array(z.string().max(500)).max(1000).optional(),
  resultFields: z.array(z.string().max(500)).max(1000).optional(),
  destinations: z.array(z.string().max(253)).max(1000).optional(),
  /** The tool's job needs the conversation, as in a hand-off. */
  takesHistory: z.boolean().default(false),
  maxAgeSeconds: z.number().positive().optional(),
  ranges: z.record(z.string(), z.strictObject({ min: z.number().optional(), max: z.number().optional() })).optional(),
  /** Enforced by the SDK's guard. The minute is counted in each process. */
  maxCallsPerSession: z.int().min(1).optional(),
  maxCallsPerMinute: z.int().min(1).optional(),
  suspended: z.boolean().default(false),
});

export type ToolPolicy = z.infer<typeof toolPolicySchema>;
export type Signature = z.infer<typeof signatureSchema>;
