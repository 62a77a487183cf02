import { groupBy } from '@/lib/collections';
import { pool } from '@/lib/db/pool';
import type { Vault } from '@/lib/keys/vault';
import type { AgentPolicy, ReviewedHashes } from '@/lib/policy/agent-policy';
import { agentConfigOf, type RuleConfig, type RulesConfig } from '@/lib/rules/config';
import { currentConfig } from '@/lib/tuning/current-config';

function rulePartFor(agent: string, { channels: _, overrides, exceptions, ...tuning }: RuleConfig): RuleConfig {
  const applies = (scope: { agent?: string }): boolean => !scope.agent || scope.agent === agent;
  return {
    ...tuning,
    overrides: overrides.filter(applies).map(({ channels: _, ...override }) => override),
    exceptions: exceptions.filter(applies).map((exception) => ({ ...exception, reason: 'Set in the dashboard' })),
  };
}

function configFor(agent: string, config: RulesConfig): RulesConfig {
  return {
    ...config,
    rules: Object.fromEntries(Object.entries(config.rules).map(([id, rule]) => [id, rulePartFor(agent, rule)])),
    agents: { [agent]: agentConfigOf(config, agent) },
    flows: config.flows.filter((flow) => !flow.agent || flow.agent === agent),
  };
}

async function reviewedHashes(projectId: number, agent: string): Promise<AgentPolicy['definitions']> {
  const { rows } = await pool().query<{ tool: string; hash: string; standing: string }>(
    `SELECT tool, hash, standing FROM tool_versions
     WHERE project_id = $1 AND agent = $2 AND standing IN ('approved', 'announced', 'rejected') ORDER BY tool, hash`,
    [projectId, agent],
  );
  const entries = [...groupBy(rows, ({ tool }) => tool)].flatMap(([tool, versions]): [string, ReviewedHashes][] => {
    const hashes = (wanted: string): string[] => versions.flatMap((one) => (one.standing === wanted ? one.hash : []));
    const [approved, rejected] = [hashes('approved'), hashes('rejected')];
    // An announcement alone must not lock out the version that is still running.
    if (approved.length > 0) approved.push(...hashes('announced'));
    return approved.length + rejected.length > 0 ? [[tool, { approved, rejected }]] : [];
  });
  return Object.fromEntries(entries);
}

export function etagOf(vault: Vault, policy: AgentPolicy): string {
  return `"${vault.digest('policy', JSON.stringify(policy))}"`;
}

/** Holds the confidential values, which a guard must know to stop them. */
export async function policyFor(vault: Vault, agent: string): Promise<AgentPolicy> {
  const [config, definitions] = await Promise.all([
    currentConfig(pool(), vault),
    reviewedHashes(vault.projectId, agent),
  ]);
  return { agent, config: configFor(agent, config), definitions };
}

export function withoutValues({ config, ...policy }: AgentPolicy): AgentPolicy {
  const rules = Object.entries(config.rules).map(([id, rule]) => [
    id,
    { ...rule, exceptions: rule.exceptions.filter(({ value }) => !value) },
  ]);
  return { ...policy, config: { ...config, confidentialValues: [], rules: Object.fromEntries(rules) } };
}
