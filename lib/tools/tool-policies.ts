import { type Access, demand } from '@/lib/access/access';
import { logAccess } from '@/lib/access/log-access';
import { pool } from '@/lib/db/pool';
import { secretDigest, vaultOf } from '@/lib/keys/vault';
import { type ToolPolicy, toolPolicySchema } from '@/lib/policy/tool-policy';
import { agentConfigOf } from '@/lib/rules/config';
import { redactCredentials } from '@/lib/sensitive/redact';
import { currentConfig } from '@/lib/tuning/current-config';
import { saveConfig } from '@/lib/tuning/save-config';
import { logSubject, policyIn, type ToolRef } from './types';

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

export function setSuspended(access: Access, ref: ToolRef, suspended: boolean, note?: string): Promise<ToolPolicy> {
  return editPolicy(access, ref, note ?? (suspended ? 'Suspended' : 'Resumed'), (policy) => ({ ...policy, suspended }));
}
