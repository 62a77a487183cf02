import * as z from 'zod';
import { type Access, demand } from '@/lib/access/access';
import { logAccess } from '@/lib/access/log-access';
import { pool } from '@/lib/db/pool';
import { secretDigest, vaultOf } from '@/lib/keys/vault';
import { type ToolPolicy, toolPolicySchema } from '@/lib/policy/tool-policy';
import { agentConfigOf } from '@/lib/rules/config';
import { redactCredentials } from '@/lib/sensitive/redact';
import { currentConfig } from '@/lib/tuning/current-config';
import { saveConfig } from '@/lib/tuning/save-config';
import { logSubject, policyIn, type ToolRef, toolRefSchema } from './types';

/** Also refuses what would be stored happily and then never match. */
export const policyInputSchema = toolPolicySchema.superRefine(({ destinations = [], ranges = {} }, check) => {
  const stray = destinations.find((destination) => !/^(?:\*?\.)?[\p{L}\p{N}_.-]+$|^\[[\da-f:]+\]$/iu.test(destination));
  const add = (key: string, message: string): void => check.addIssue({ code: 'custom', path: [key], message });
  if (stray !== undefined) add('destinations', `"${stray}" is not a bare domain, such as example.com.`);
  for (const [field, { min = -Infinity, max = Infinity }] of Object.entries(ranges)) {
    if (!field.startsWith('/')) add('ranges', `"${field}" is not a JSON Pointer, such as /price.`);
    if (min > max) add('ranges', `The least value of ${field} is above its greatest.`);
  }
});

export const suspensionSchema = toolRefSchema.extend({ suspended: z.boolean() });

export async function policyOf(access: Access, ref: ToolRef): Promise<ToolPolicy | undefined> {
  return policyIn(await currentConfig(pool(), await vaultOf(demand(access, 'read-policy'))), ref);
}

function changedKeys(before: ToolPolicy, after: ToolPolicy): string[] {
  const keys = Object.keys(toolPolicySchema.shape) as (keyof ToolPolicy)[];
  return keys.filter((key) => JSON.stringify(before[key]) !== JSON.stringify(after[key]));
}

/** `edit` gets the newest policy, or the defaults. Each change is a version of the rule configuration, and is logged. */
export async function editPolicy(
  access: Access,
  ref: ToolRef,
  note: string,
  edit: (policy: ToolPolicy) => ToolPolicy,
): Promise<ToolPolicy> {
  const vault = await vaultOf(demand(access, 'administer'));
  let before = toolPolicySchema.parse({});
  let after = before;
  const { changed } = await saveConfig(access, `${note}: ${logSubject(ref)}`, (config) => {
    before = policyIn(config, ref) ?? before;
    after = edit(before);
    // An origin is often a server's URL, and a URL can hold a password.
    if (after.origin) after = { ...after, origin: redactCredentials(after.origin, secretDigest(vault)) };
    const agent = agentConfigOf(config, ref.agent);
    const tools = { ...agent.tools, [ref.tool]: after };
    return { ...config, agents: { ...config.agents, [ref.agent]: { ...agent, tools } } };
  });
  if (changed) {
    const keys = changedKeys(before, after);
    const isSwitch = keys.join() === 'suspended';
    const action = isSwitch ? (after.suspended ? 'tool.suspend' : 'tool.resume') : 'tool.set-policy';
    await logAccess(access, action, logSubject(ref), isSwitch ? note : `${note}: ${keys.join(', ')}`);
  }
  return after;
}

/** The suspend switch keeps its position, so that a form opened before a suspension cannot undo it. */
export function savePolicy(access: Access, ref: ToolRef, policy: ToolPolicy): Promise<ToolPolicy> {
  return editPolicy(access, ref, 'Policy saved', ({ suspended }) => ({ ...policy, suspended }));
}

export function setSuspended(access: Access, ref: ToolRef, suspended: boolean, note?: string): Promise<ToolPolicy> {
  return editPolicy(access, ref, note ?? (suspended ? 'Suspended' : 'Resumed'), (policy) => ({ ...policy, suspended }));
}
