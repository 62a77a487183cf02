import { epoch, type Stream, type Stretch, toDate } from '@/lib/calls/stream';
import type { Sql } from '@/lib/db/pool';
import type { RulesConfig } from '@/lib/rules/config';
import { type AgentHistory, type AgentMinute, MINUTE } from '@/lib/rules/monitors/history';
import { telemetrySilent } from '@/lib/rules/monitors/telemetry-silent';
import { DEPTHS } from './store-presence';
import { type Watcher, watcherOf } from './watchers';

export interface AgentWatch {
  watcher: Watcher<AgentHistory>;
  /** How long a silence must last, in milliseconds. */
  silence: number;
  /** How far back a verdict looks, in milliseconds. */
  reach: number;
}

const OF_AGENT = 'FROM agent_minutes WHERE project_id = $1 AND agent = $2 AND environment = $3';

export function openAgentWatch(stream: Stream, config: RulesConfig): AgentWatch | undefined {
  const watcher = watcherOf(telemetrySilent, config, stream);
  if (!watcher) return undefined;
  const { minutes, steadyMinutes } = telemetrySilent.settings.parse(watcher.settings);
  return { watcher, silence: minutes * MINUTE, reach: (steadyMinutes + 3 * minutes) * MINUTE };
}

/** The last minute before a time, or of all, in which the agent was heard from; 0 when there is none. */
export async function lastHeard(sql: Sql, { projectId, agent, environment }: Stream, before?: number): Promise<number> {
  const { rows } = await sql.query<{ time: number | null }>(
    `SELECT ${epoch('max(minute)')} AS time ${OF_AGENT} AND minute < $4`,
    [projectId, agent, environment, before === undefined ? 'infinity' : toDate(before)],
  );
  return rows[0]?.time ?? 0;
}

/** All that is needed to judge a stretch. A silence counts from the last span before it, however long ago that was. */
export async function loadPresence(
  sql: Sql,
  stream: Stream,
  { reach }: AgentWatch,
  { from, to }: Stretch,
): Promise<AgentHistory> {
  const start = ((await lastHeard(sql, stream, from)) || from) - reach;
  const { rows } = await sql.query<AgentMinute>(
    `SELECT ${epoch('minute')} AS time, nullif(depth, ${DEPTHS.spans}) = ${DEPTHS.content} AS "hasContent"
     ${OF_AGENT} AND minute >= $4 AND minute < $5 ORDER BY minute`,
    [stream.projectId, stream.agent, stream.environment, toDate(start), toDate(to)],
  );
  return { minutes: rows, now: to };
}

/** When the oldest live trace that awaits analysis arrived. */
export async function waitingSince(sql: Sql, projectId: number): Promise<number | undefined> {
  const { rows } = await sql.query<{ created_at: Date }>(
    'SELECT created_at FROM analysis_jobs WHERE project_id = $1 AND NOT quiet AND set_aside_at IS NULL ORDER BY id LIMIT 1',
    [projectId],
  );
  return rows[0]?.created_at.getTime();
}
