import { type Access, demand } from '@/lib/access/access';
import type { Activity } from '@/lib/agents/activity';
import type { PromptVersions } from '@/lib/agents/prompt-versions';
import { lastRegressionRun } from '@/lib/agents/regression-runs';
import { compareText, groupBy } from '@/lib/collections';
import { secretsInPrompts } from '@/lib/context/shapes';
import { db } from '@/lib/db/client';
import { pool } from '@/lib/db/pool';
import { entryOf, type RulesConfig } from '@/lib/rules/config';
import { describeFinding } from '@/lib/rules/describe';
import { monitors } from '@/lib/rules/monitors/list';
import { tuningOf } from '@/lib/rules/tuning';
import type { Facts } from '@/lib/rules/types';
import { allTools } from '@/lib/tools/list-tools';
import { loadVersions } from '@/lib/tools/load-versions';
import { toolKey, type Version } from '@/lib/tools/types';
import { isSeenOutdated } from '@/lib/tools/versions';
import { PERIODS } from '@/lib/views/period';
import type { AlertFacts, PostureFacts } from './types';

/** What the agent's page loads anyway. */
export interface AgentEvidence {
  agent: string;
  config: RulesConfig;
  activity?: Activity;
  prompts: PromptVersions;
}

const ALERTS_OF_A_KIND = 20;

/** The one seen last, its canaries, and changes that await a review. One that was rejected and then withdrawn is past. */
function inUse(versions: Version[]): Version[] {
  const lastSeen = Math.max(...versions.map(({ lastSeenAt }) => Number(lastSeenAt)));
  if (lastSeen <= 0) return versions.slice(-1);
  return versions.filter((version) => {
    const age = lastSeen - Number(version.lastSeenAt);
    if (age === 0 || version.standing === 'changed') return true;
    return age < PERIODS['24h'].length && (!version.outdatedAt || isSeenOutdated(version));
  });
}

/** A release announces a definition, runs its cases and only then ships it. */
const knownSince = ({ createdAt, firstSeenAt }: Version): number => Math.min(+createdAt, +(firstSeenAt ?? createdAt));

async function toolFacts(access: Access, agent: string): Promise<Pick<PostureFacts, 'tools' | 'descriptionChanges'>> {
  const rows = (await allTools(access, { agent })).sort((a, b) => compareText(a.tool, b.tool));
  const versions = await loadVersions(pool(), access.project.id, rows);
  return {
    tools: rows.map((row) => ({
      name: row.tool,
      policy: row.policy ?? undefined,
      versions: inUse(versions.get(toolKey(row)) ?? []),
    })),
    descriptionChanges: rows.flatMap((row) => {
      const times = versions.get(toolKey(row))?.map(knownSince);
      return times ? { tool: row.tool, time: new Date(Math.max(...times)) } : [];
    }),
  };
}

async function standingAlerts(access: Access, agent: string): Promise<AlertFacts[]> {
  const alerts = await db().alert.findMany({
    where: {
      projectId: demand(access, 'read-names'),
      agent,
      count: { gt: 0 },
      status: { notIn: ['resolved', 'false_positive'] },
    },
    select: { id: true, rule: true, tool: true, facts: true },
    orderBy: [{ lastSeenAt: 'desc' }, { id: 'asc' }],
  });
  return [...groupBy(alerts, ({ rule, tool }) => `${rule} ${tool}`).values()]
    .flatMap((alike) => alike.slice(0, ALERTS_OF_A_KIND))
    .map(({ facts, ...alert }) => ({ ...alert, sentence: describeFinding({ ...alert, facts: facts as Facts }) }));
}

function monitorsOff(config: RulesConfig, agent: string): PostureFacts['off'] {
  return monitors.flatMap((monitor) => {
    const isOff = (scope: object): boolean => !tuningOf(monitor, config, { ...scope, agent }).enabled;
    if (isOff({})) return { rule: monitor.id };
    return (entryOf(config.rules, monitor.id)?.overrides ?? [])
      .filter((override) => override.enabled === false && (override.agent ?? agent) === agent && isOff(override))
      .map(({ tool, environment }) => ({ rule: monitor.id, tool, environment }));
  });
}

export async function loadFacts(access: Access, evidence: AgentEvidence): Promise<PostureFacts> {
  const { agent, config, activity, prompts } = evidence;
  const [tools, alerts, lastRun, secretFields] = await Promise.all([
    toolFacts(access, agent),
    standingAlerts(access, agent),
    lastRegressionRun(access, agent),
    activity ? secretsInPrompts(access, config, agent, activity.from) : [],
  ]);
  return {
    ...tools,
    alerts,
    lastRun,
    sessions: activity?.groups ?? [],
    secretFields,
    off: monitorsOff(config, agent),
    promptChangedAt: prompts.varies ? undefined : prompts.items[0]?.firstSeenAt,
  };
}
