import * as z from 'zod';
import { GUARD_ATTRIBUTE, TOOLS_ATTRIBUTE } from '@/lib/dialects/headwater-sdk';
import { definitionHash } from '@/lib/policy/definition-hash';
import { checkDefinition } from '@/lib/policy/guard/check-definition';
import type { Envelope } from '@/lib/policy/guard/types';
import { entryOf } from '@/lib/rules/config';
import type { ToolDefinition } from '@/lib/session/types';
import { guardCall } from './guard/call';
import { checked, decisionOf, UNCHECKED } from './guard/decide';
import { type Runtime, trials } from './runtime';
import { currentScope, note, type Scope } from './scope';
import type { Tool, ToolSpec } from './types';

/** The executor also says which step of its plan a call is for. */
export type PlannedTool = (args: unknown, call?: { callId?: string; planStep?: number }) => Promise<Envelope>;

export function createTool(runtime: Runtime, spec: ToolSpec, run: (args: never) => unknown): Tool {
  const { name, description, parameters } = spec;
  if (!name || typeof description !== 'string') throw new TypeError('A tool needs a name and a description.');
  const schema = parameters instanceof z.ZodType ? z.toJSONSchema(parameters, { io: 'input' }) : parameters;
  if (schema && 'safeParse' in schema)
    throw new TypeError(`Give the parameters of ${name} in zod 4 or as JSON Schema.`);
  const real: ToolDefinition = { name, description, parameters: schema };
  const definition = (): ToolDefinition => trials.getStore()?.definition(real) ?? real;
  const tool: PlannedTool = async (args, { callId, planStep } = {}) => {
    await runtime.policy.ready();
    return guardCall(currentScope(runtime), { spec, definition: definition(), run, args, callId, planStep });
  };
  return Object.defineProperties(tool, {
    definition: { get: definition },
    hash: { get: () => definitionHash(definition()) },
  }) as Tool;
}

/** An agent offers its tools again at every model call, and a turn records each version once. */
const recorded = new WeakMap<Scope, Set<string>>();

/** The tools whose definitions the model may read. A poisoned description does its harm without ever being called. */
export async function offerTools<Offered extends Tool>(runtime: Runtime, tools: Offered[]): Promise<Offered[]> {
  await runtime.policy.ready();
  const scope = currentScope(runtime);
  const { config, definitions } = runtime.policy.current;
  const context = scope.conversation.context(config);
  const known = recorded.get(scope) ?? new Set();
  recorded.set(scope, known);
  const listed: ToolDefinition[] = [];
  const allowed = tools.filter(({ definition, hash }) => {
    const tool = definition.name;
    const check = (): ReturnType<typeof checkDefinition> =>
      checkDefinition(context, definition, entryOf(definitions, tool));
    const reasons = checked(runtime, check, UNCHECKED.reasons);
    const isOffered = reasons.length === 0 || !runtime.enforced;
    if (known.has(hash)) return isOffered;
    known.add(hash);
    listed.push(definition);
    if (isOffered && trials.getStore()) scope.conversation.add({ kind: 'tool_description', definition });
    const decision = decisionOf(runtime, 'call', { outcome: 'blocked', reasons }, { tool });
    if (reasons.length > 0) note(scope, `guard ${tool}`, { [GUARD_ATTRIBUTE]: JSON.stringify([decision]) });
    return isOffered;
  });
  if (listed.length > 0) note(scope, 'tools', { [TOOLS_ATTRIBUTE]: JSON.stringify(listed) }, scope.startTime);
  return allowed;
}
