import * as z from 'zod';
import { configSchema } from '@/lib/rules/config';

/** Values of `definitionHash`. A version known without its schema has the hash of its name and description alone. */
const reviewedHashesSchema = z.object({
  /** Empty while no version is approved, and then any that is not rejected may run. Includes announced releases. */
  approved: z.array(z.string()).default([]),
  rejected: z.array(z.string()).default([]),
});

/** What `GET /api/v1/policy?agent=` answers: all that one agent's guard needs. */
export const agentPolicySchema = z.object({
  agent: z.string(),
  /** Holds no other agent's entries. The tools' policies are under `agents[agent].tools`. */
  config: configSchema,
  /** By tool name. A tool with no reviewed version is absent. */
  definitions: z.record(z.string(), reviewedHashesSchema).default({}),
});

export type AgentPolicy = z.output<typeof agentPolicySchema>;
export type ReviewedHashes = z.output<typeof reviewedHashesSchema>;

export const INSTANCE_HEADER = 'x-headwater-instance';
/** `enforce` or `observe`. */
export const MODE_HEADER = 'x-headwater-mode';
