import type { Access } from '@/lib/access/access';
import type { Context } from '@/lib/alerts/update-alerts';
import { log } from '@/lib/log';
import { ruleById } from '@/lib/rules/catalogue';
import { agentConfigOf, type RulesConfig } from '@/lib/rules/config';
import { tuningOf } from '@/lib/rules/tuning';
import { currentConfig } from '@/lib/tuning/current-config';
import { UserError } from '@/lib/user-error';
import { setSuspended } from './tool-policies';
import { policyIn, type ToolRef } from './types';

/** Each suspension is a version of the configuration, so an agent that invents tool names must not make endless ones. */
const MAX_SUSPENDED = 50;

export interface LiveFinding extends ToolRef {
  rule: string;
  project: string;
  environment: string | null;
}

function trips(config: RulesConfig, finding: LiveFinding): boolean {
  const rule = ruleById(finding.rule);
  if (!rule || !finding.tool || policyIn(config, finding)?.suspended) return false;
  return (
    tuningOf(rule, config, { ...finding, environment: finding.environment ?? undefined }).suspendsTool === true &&
    Object.values(agentConfigOf(config, finding.agent).tools).filter(({ suspended }) => suspended).length <
      MAX_SUSPENDED
  );
}

/**
 * For findings that are new and live, so that the past, or a session analysed again, never undoes a resume. A
 * suspension commits by itself: it reaches the guards at once, and the batch holds no lock on the configuration.
 */
export async function tripBreakers({ sql, vault }: Context, findings: LiveFinding[]): Promise<void> {
  if (findings.length === 0) return;
  let config = await currentConfig(sql, vault);
  for (const finding of findings) {
    if (!trips(config, finding)) continue;
    const { agent, tool, rule, project } = finding;
    const access: Access = {
      project: { id: vault.projectId, slug: project, name: project },
      actor: { kind: 'rule', id: rule, name: `Circuit breaker of ${rule}` },
      permissions: ['tune', 'administer'],
    };
    try {
      await setSuspended(access, { agent, tool }, true, `Suspended by a finding of ${rule}`);
    } catch (error) {
      // A configuration that is full must not cost the alert too.
      if (!(error instanceof UserError)) throw error;
      log.error({ rule, agent, tool }, 'A circuit breaker could not suspend its tool');
    }
    config = await currentConfig(sql, vault);
  }
}
