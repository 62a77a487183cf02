import type { Sql } from '@/lib/db/pool';
import type { Vault } from '@/lib/keys/vault';
import { ruleById } from '@/lib/rules/catalogue';
import { tuningOf } from '@/lib/rules/tuning';
import { SEVERITIES, type Severity } from '@/lib/rules/types';
import { currentConfig } from '@/lib/tuning/current-config';
import type { ChannelListing } from './list-channels';

interface Routed {
  rule: string;
  agent: string;
  tool: string;
  environment: string | null;
  severity: Severity;
}

type Route = Pick<ChannelListing, 'id' | 'name' | 'minSeverity' | 'agents'>;

function accepts({ minSeverity, agents }: Route, { severity, agent }: Routed): boolean {
  if (!minSeverity || SEVERITIES.indexOf(severity) < SEVERITIES.indexOf(minSeverity)) return false;
  return agents.length === 0 || agents.includes(agent);
}

/** Gives the ids of the channels that want a finding by its severity and agent, and of those that its rule names. */
export async function loadRouter(sql: Sql, vault: Vault): Promise<(finding: Routed) => string[]> {
  const { rows: routes } = await sql.query<Route>(
    'SELECT id, name, min_severity AS "minSeverity", agents FROM channels WHERE project_id = $1 AND enabled',
    [vault.projectId],
  );
  if (routes.length === 0) return () => [];
  const config = await currentConfig(sql, vault);
  return (finding) => {
    const rule = ruleById(finding.rule);
    const scope = { ...finding, environment: finding.environment ?? undefined };
    const named = (rule && tuningOf(rule, config, scope).channels) ?? [];
    return routes.filter((route) => named.includes(route.name) || accepts(route, finding)).map(({ id }) => id);
  };
}
