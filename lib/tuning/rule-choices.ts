import type { Access } from '@/lib/access/access';
import { listAlertNames } from '@/lib/alerts/list-alerts';
import { listChannels } from '@/lib/channels/list-channels';
import { listSessionAgents } from '@/lib/sessions/list-sessions';

/** The names that the forms of a rule offer. */
export interface RuleChoices {
  agents: string[];
  tools: string[];
  channels: { name: string; note: string }[];
}

export async function ruleChoices(access: Access): Promise<RuleChoices> {
  const [agents, tools, channels] = await Promise.all([
    listSessionAgents(access),
    listAlertNames(access, 'tool'),
    listChannels(access),
  ]);
  const noted = channels.map(({ name, kind, enabled }) => ({ name, note: enabled ? kind : `${kind}, switched off` }));
  return { agents, tools, channels: noted };
}
