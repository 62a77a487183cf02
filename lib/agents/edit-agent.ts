import * as z from 'zod';
import type { Access } from '@/lib/access/access';
import { type AgentConfig, AUDIENCES, agentConfigOf } from '@/lib/rules/config';
import { saveConfig } from '@/lib/tuning/save-config';

export const agentProfileSchema = z.object({
  owner: z.string().trim().max(200, 'Use at most 200 characters.').optional().describe('Empty removes the owner'),
  audience: z.enum(AUDIENCES).optional(),
});

export async function editAgent(
  access: Access,
  agent: string,
  note: string,
  edit: (current: AgentConfig) => Partial<AgentConfig>,
): Promise<{ version: number }> {
  const { version } = await saveConfig(access, note, (config) => {
    const current = agentConfigOf(config, agent);
    return { ...config, agents: { ...config.agents, [agent]: { ...current, ...edit(current) } } };
  });
  return { version };
}

export function saveAgentProfile(
  access: Access,
  agent: string,
  { owner, audience }: z.infer<typeof agentProfileSchema>,
): Promise<{ version: number }> {
  return editAgent(access, agent, `Changed the owner or audience of ${agent}`, (current) => ({
    owner: (owner ?? current.owner) || undefined,
    audience: audience ?? current.audience,
  }));
}
