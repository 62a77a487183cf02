import * as z from 'zod';
import { toolPolicySchema } from '@/lib/policy/tool-policy';
import { CONTEXT_LEVELS } from '@/lib/session/types';
import { SEVERITIES } from './types';

export const AUDIENCES = ['public', 'staff', 'developer'] as const;
export const FLOW_SOURCES = [
  'user',
  'system',
  'context',
  'tool_description',
  'tool_result',
  'tool_error',
  'document',
] as const;

const name = z.string().min(1).max(200);
const slug = z.string().regex(/^[a-z0-9][a-z0-9-]{0,63}$/, 'Use lower-case letters, digits and hyphens');
const pointer = z.string().max(500).regex(/^\//, 'A field is a JSON Pointer, such as /customer/email');
const domain = z
  .string()
  .trim()
  .toLowerCase()
  .max(253)
  .overwrite((text) => text.replace(/^\*?\./, ''))
  .regex(/^[\p{L}\p{N}_.-]+$/u, 'Give a bare domain, such as example.com. It covers its subdomains');

/** What is left out keeps the value that it would otherwise have. */
const tuning = {
  enabled: z.boolean().optional(),
  severity: z.enum(SEVERITIES).optional(),
  settings: z.record(z.string(), z.json()).optional(),
  channels: z.array(name).max(100).optional(),
  /** The circuit breaker: a new live finding suspends the tool that it concerns. */
  suspendsTool: z.boolean().optional(),
};

export const overrideSchema = z
  .strictObject({ agent: name.optional(), environment: name.optional(), tool: name.optional(), ...tuning })
  .refine((scope) => scope.agent ?? scope.environment ?? scope.tool, 'Name an agent, an environment or a tool');

export const exceptionSchema = z
  .strictObject({
    id: name,
    agent: name.optional(),
    tool: name.optional(),
    target: z.string().min(1).max(500).optional(),
    value: z.string().min(1).max(2000).optional(),
    reason: z.string().min(1).max(2000),
    expires: z.union([z.iso.date(), z.iso.datetime({ offset: true })], 'Give a date as 2030-06-30').optional(),
  })
  .refine(
    (scope) => scope.agent ?? scope.tool ?? scope.target ?? scope.value,
    'Name an agent, a tool, a target or a value',
  );

const ruleConfigSchema = z.strictObject({
  ...tuning,
  overrides: z.array(overrideSchema).max(1000).default([]),
  exceptions: z.array(exceptionSchema).max(10_000).default([]),
});

export const agentConfigSchema = z.strictObject({
  owner: z.string().max(200).optional(),
  audience: z.enum(AUDIENCES).default('public'),
  tools: z.record(name, toolPolicySchema).default({}),
  contextLevels: z.record(name, z.enum(CONTEXT_LEVELS)).default({}),
});

export const flowSchema = z.strictObject({
  id: slug,
  /** A built-in kind of sensitive value, a pattern's name, or `any`. */
  kind: slug,
  from: z
    .strictObject({ source: z.enum(FLOW_SOURCES).optional(), tool: name.optional(), field: pointer.optional() })
    .default({}),
  into: z
    .strictObject({ sink: z.enum(['reply', 'argument']).optional(), tool: name.optional(), field: pointer.optional() })
    .default({}),
  agent: name.optional(),
  severity: z.enum(SEVERITIES).optional(),
});

/** The shape alone. `checkedConfigSchema` also checks settings against their rules, and that patterns compile. */
export const configSchema = z.strictObject({
  version: z.literal(1).default(1),
  rules: z.record(slug, ruleConfigSchema).default({}),
  agents: z.record(name, agentConfigSchema).default({}),
  patterns: z
    .array(z.strictObject({ name: slug, pattern: z.string().min(1).max(1000) }))
    .max(100)
    .default([]),
  confidentialValues: z.array(z.string().trim().min(4).max(2000)).max(1000).default([]),
  internalDomains: z.array(domain).max(1000).default([]),
  allowedDestinations: z.array(domain).max(10_000).default([]),
  flows: z.array(flowSchema).max(200).default([]),
});

/** Treated as immutable: what is compiled from it is cached by the object. */
export type RulesConfig = z.output<typeof configSchema>;
export type ConfigInput = z.input<typeof configSchema>;
export type AgentConfig = z.output<typeof agentConfigSchema>;
export type Audience = AgentConfig['audience'];
export type RuleConfig = z.output<typeof ruleConfigSchema>;
export type RuleException = z.output<typeof exceptionSchema>;
export type Flow = z.output<typeof flowSchema>;

export const defaultConfig: RulesConfig = configSchema.parse({});
const defaultAgent = agentConfigSchema.parse({});

/** Names come from traces, so `constructor` must not find the prototype's. */
export function entryOf<T>(record: Record<string, T>, key: string): T | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

export function agentConfigOf(config: RulesConfig, agent: string): AgentConfig {
  return entryOf(config.agents, agent) ?? defaultAgent;
}
