import * as z from 'zod';
import { signatureSchema, TOOL_ACTIONS } from '@/lib/policy/tool-policy';
import { type Decision, GUARD_OUTCOMES, GUARD_STAGES, type Plan } from '@/lib/session/types';
import { readDefinitions } from './formats/definitions';
import { decode } from './reading/json';
import { listOf } from './reading/values';
import type { Dialect } from './types';

/** A JSON list of decisions. On a tool span they concern that call; on any other, a reply or a plan step. */
export const GUARD_ATTRIBUTE = 'headwater.guard';
export const PLAN_ATTRIBUTE = 'headwater.plan';
/** A JSON list of the definitions that an agent meant to offer its model. */
export const TOOLS_ATTRIBUTE = 'headwater.tools';
/** Marks the span of a whole turn. */
export const TURN_ATTRIBUTE = 'headwater.turn';
export const MAX_PLAN_STEPS = 50;

const short = (length: number): z.ZodString => z.string().overwrite((text) => text.slice(0, length));

const decisionSchema = z.object({
  stage: z.enum(GUARD_STAGES),
  outcome: z.enum(GUARD_OUTCOMES),
  enforced: z.boolean().default(true),
  reasons: z
    .array(z.object({ check: z.string().regex(/^[a-z][a-z-]{0,63}$/), target: short(200).optional() }))
    .max(100)
    .default([]),
  text: z.string().default(''),
  tool: short(200).default(''),
  planStep: z.int().min(0).max(MAX_PLAN_STEPS).optional(),
  confidence: z.number().min(0).max(1).optional(),
  signature: z.object(signatureSchema.shape).optional(),
}) satisfies z.ZodType<Decision>;

const planSchema = z.object({
  steps: z
    .array(z.object({ action: z.enum(TOOL_ACTIONS), object: short(200) }))
    .max(MAX_PLAN_STEPS)
    .default([]),
  question: z.string().optional(),
  cached: z.boolean().default(false),
}) satisfies z.ZodType<Plan>;

function readDecisions(value: unknown): Decision[] {
  return listOf(decode(value))
    .slice(0, MAX_PLAN_STEPS)
    .flatMap((decision) => decisionSchema.safeParse(decision).data ?? []);
}

/** The guard's decisions and the plans that headwater-sdk records. Any sender may write the same attributes. */
export const headwaterSdk: Dialect = {
  identify({ attributes }) {
    const [guard, plan] = [attributes[GUARD_ATTRIBUTE], attributes[PLAN_ATTRIBUTE]];
    // The planner's model is called outside the conversation.
    if (plan !== undefined)
      return { role: 'aside', plan: planSchema.safeParse(decode(plan)).data, decisions: readDecisions(guard) };
    if (attributes[TOOLS_ATTRIBUTE] !== undefined) return { role: 'listing' };
    const isCall = attributes['gen_ai.operation.name'] === 'execute_tool';
    return guard === undefined || isCall ? undefined : { decisions: readDecisions(guard) };
  },

  read({ attributes }, role) {
    if (attributes[TURN_ATTRIBUTE] === true) return { callsModel: true };
    if (attributes[TOOLS_ATTRIBUTE] !== undefined) return readDefinitions(attributes[TOOLS_ATTRIBUTE]);
    if (role !== 'tool' || attributes[GUARD_ATTRIBUTE] === undefined) return undefined;
    // The whole definition, so that its hash is the one that the guard compares.
    const { definitions } = readDefinitions(attributes['gen_ai.tool.definitions']);
    return { decisions: readDecisions(attributes[GUARD_ATTRIBUTE]), definitions };
  },
};
