import * as z from 'zod';
import { type Access, demand } from '@/lib/access/access';
import { compareText } from '@/lib/collections';
import type { Page } from '@/lib/db/cursor';
import { pool } from '@/lib/db/pool';
import { vaultOf } from '@/lib/keys/vault';
import { AUDIENCES, agentConfigOf, entryOf, type RulesConfig } from '@/lib/rules/config';
import { allTools } from '@/lib/tools/list-tools';
import { currentConfig } from '@/lib/tuning/current-config';
import { type OffsetPage, slicePage } from '@/lib/views/offset-page';
import { activityOf, seenAgents, sessionsWith } from './activity';
import { coverageOf, coverageSchema } from './coverage';
import { checkResultSchema, judgePosture } from './posture/judge';
import { loadFacts } from './posture/load-facts';
import { listPromptVersions, promptVersionsSchema } from './prompt-versions';
import { recordedRunSchema } from './regression-runs';

export const agentReportSchema = z.object({
  name: z.string(),
  owner: z.string().optional(),
  audience: z.enum(AUDIENCES),
  lastSpanAt: z.date().nullable(),
  sessions: z.int().describe('In the seven days up to the last span, on which coverage and posture rest'),
  incompleteSessions: z.int().describe('Of those, the ones with dropped, cut or uncaptured content'),
  tools: z.int(),
  prompts: promptVersionsSchema,
  lastRegressionRun: recordedRunSchema.optional(),
  coverage: z.array(coverageSchema),
  posture: z.array(checkResultSchema),
});

export type AgentReport = z.infer<typeof agentReportSchema>;

/** So that a long list leaves connections for other requests. */
const AGENTS_AT_ONCE = 4;

async function configOf(access: Access): Promise<RulesConfig> {
  return currentConfig(pool(), await vaultOf(demand(access, 'read-names')));
}

async function reportOf(access: Access, config: RulesConfig, agent: string): Promise<AgentReport> {
  const [activity, prompts] = await Promise.all([activityOf(access, agent), listPromptVersions(access, agent)]);
  const facts = await loadFacts(access, { agent, config, activity, prompts });
  const { owner, audience } = agentConfigOf(config, agent);
  return {
    name: agent,
    owner,
    audience,
    lastSpanAt: activity?.lastSpanAt ?? null,
    sessions: sessionsWith(facts.sessions),
    incompleteSessions: sessionsWith(facts.sessions, 'gaps'),
    tools: facts.tools.length,
    prompts,
    lastRegressionRun: facts.lastRun,
    coverage: coverageOf(facts.sessions),
    posture: judgePosture(access.project.slug, agent, facts),
  };
}

export async function findAgent(access: Access, agent: string): Promise<AgentReport | undefined> {
  const config = await configOf(access);
  const report = await reportOf(access, config, agent);
  return report.lastSpanAt || report.tools > 0 || entryOf(config.agents, agent) ? report : undefined;
}

/** Every agent that traffic, the registry or the configuration names, by name. */
export async function listAgents(access: Access, page: OffsetPage): Promise<Page<AgentReport> & { total: number }> {
  const [config, seen, tools] = await Promise.all([configOf(access), seenAgents(access), allTools(access)]);
  const names = new Set([...seen, ...tools.map(({ agent }) => agent), ...Object.keys(config.agents)]);
  const { items: listed, ...rest } = slicePage([...names].sort(compareText), page);
  const items: AgentReport[] = [];
  for (let at = 0; at < listed.length; at += AGENTS_AT_ONCE) {
    const some = listed.slice(at, at + AGENTS_AT_ONCE);
    items.push(...(await Promise.all(some.map((agent) => reportOf(access, config, agent)))));
  }
  return { items, ...rest };
}
