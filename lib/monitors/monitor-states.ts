import * as z from 'zod';
import { type Access, demand } from '@/lib/access/access';
import type { Stream } from '@/lib/calls/stream';
import { pool } from '@/lib/db/pool';
import { vaultOf } from '@/lib/keys/vault';
import type { RulesConfig } from '@/lib/rules/config';
import type { RuleInfo } from '@/lib/rules/define-rule';
import { MINUTE } from '@/lib/rules/monitors/history';
import { toolMonitors } from '@/lib/rules/monitors/list';
import { telemetrySilent } from '@/lib/rules/monitors/telemetry-silent';
import { nameSchema, policyIn } from '@/lib/tools/types';
import { currentConfig } from '@/lib/tuning/current-config';
import { lastHeard, loadPresence, openAgentWatch } from './agent-watch';
import { activeAlerts } from './resolve-settled';
import { agentStreams, toolStreams } from './streams';
import { loadLatest, openToolWatch } from './tool-watch';
import type { Watcher } from './watchers';

export const monitorStatesQuery = z.object({ agent: nameSchema, tool: nameSchema.optional() });

export const monitorStateSchema = z.object({
  monitor: z.string(),
  title: z.string(),
  agent: z.string(),
  tool: z.string(),
  environment: z.string(),
  state: z.enum(['off', 'not-applicable', 'learning', 'watching', 'firing']),
  /** The state in words, such as "Still learning: 12 of 30 calls". */
  text: z.string(),
  learning: z.object({ have: z.number(), need: z.number(), unit: z.string() }).optional(),
  latest: z.object({ time: z.number(), value: z.number(), threshold: z.number() }).optional(),
});
export type MonitorState = z.output<typeof monitorStateSchema>;

const TEXTS = { off: 'Off', 'not-applicable': 'Not a high-risk tool', watching: 'Watching', firing: 'Firing' };

function stateOf(
  { id, title }: RuleInfo,
  { agent, tool, environment }: Stream,
  read: ReturnType<Watcher<unknown>['read']> | 'off' | 'not-applicable',
  alerts: { rule: string }[],
): MonitorState {
  const names = { monitor: id, title, agent, tool, environment };
  if (typeof read === 'string') return { ...names, state: read, text: TEXTS[read] };
  const { learning, points } = read;
  const state = alerts.some(({ rule }) => rule === id) ? 'firing' : 'watching';
  if (state === 'firing' || !learning) return { ...names, state, text: TEXTS[state], latest: points.at(-1) };
  const text = `Still learning: ${learning.have} of ${learning.need} ${learning.unit}`;
  return { ...names, state: 'learning', text, learning };
}

async function toolStates(stream: Stream, config: RulesConfig, only = toolMonitors): Promise<MonitorState[]> {
  const watch = await openToolWatch(pool(), stream, config, only);
  const ids = watch.watchers.map(({ id }) => id);
  const [history, alerts] = await Promise.all([loadLatest(watch), activeAlerts(pool(), stream, ids)]);
  return only.map((monitor) => {
    const idle = monitor.appliesTo?.(history) === false ? 'not-applicable' : 'off';
    return stateOf(monitor, stream, watch.watchers.find(({ id }) => id === monitor.id)?.read(history) ?? idle, alerts);
  });
}

async function agentState(stream: Stream, config: RulesConfig): Promise<MonitorState> {
  const watch = openAgentWatch(stream, config);
  if (!watch) return stateOf(telemetrySilent, stream, 'off', []);
  const from = (await lastHeard(pool(), stream)) + MINUTE;
  const history = await loadPresence(pool(), stream, watch, { from, to: Math.max(from, Date.now()) });
  const alerts = await activeAlerts(pool(), stream, [telemetrySilent.id]);
  return stateOf(telemetrySilent, stream, watch.watcher.read(history), alerts);
}

/** How each monitor stands now, for one tool, or for an agent and all its tools that have been called. */
export async function monitorStates(
  access: Access,
  filter: z.output<typeof monitorStatesQuery>,
): Promise<MonitorState[]> {
  const projectId = demand(access, 'read-names');
  const config = await currentConfig(pool(), await vaultOf(projectId));
  const [agents, tools] = await Promise.all([agentStreams(projectId, filter), toolStreams(projectId, filter)]);
  // What has sent nothing yet has everything still to learn.
  const unheard = { projectId, agent: filter.agent, tool: filter.tool ?? '', environment: '' };
  const asked = filter.tool ? tools : agents;
  if (asked.length === 0) asked.push(unheard);
  const states: MonitorState[] = [];
  for (const stream of agents) states.push(await agentState(stream, config));
  for (const stream of tools) states.push(...(await toolStates(stream, config)));
  return states;
}

/** One monitor's state for each tool or agent that it applies to. Each costs a few queries, so it takes a page of them. */
export async function statesOfMonitor(
  access: Access,
  id: string,
  { offset, limit }: { offset: number; limit: number },
): Promise<{ items: MonitorState[]; total: number }> {
  const projectId = demand(access, 'read-names');
  const config = await currentConfig(pool(), await vaultOf(projectId));
  const ofTools = toolMonitors.find((monitor) => monitor.id === id);
  const applies = ({ agent, tool }: Stream): boolean =>
    ofTools?.appliesTo?.({ tool, policy: policyIn(config, { agent, tool }) }) !== false;
  const streams = (await (ofTools ? toolStreams : agentStreams)(projectId, {})).filter(applies);
  const states = streams
    .slice(offset, offset + limit)
    .map((stream) => (ofTools ? toolStates(stream, config, [ofTools]) : agentState(stream, config)));
  return { items: (await Promise.all(states)).flat(), total: streams.length };
}
