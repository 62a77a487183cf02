import { loadCalls } from '@/lib/calls/load-calls';
import { epoch, IN_STREAM, type Stream, type Stretch, toDate, valuesOf } from '@/lib/calls/stream';
import { hourOf } from '@/lib/calls/tallies';
import type { Sql } from '@/lib/db/pool';
import { agentConfigOf, entryOf, type RulesConfig } from '@/lib/rules/config';
import type { Reach, ToolMonitor } from '@/lib/rules/monitors/define-monitor';
import { HOUR, MINUTE, type ToolHistory, type ToolMinute } from '@/lib/rules/monitors/history';
import { toolMonitors } from '@/lib/rules/monitors/list';
import { loadVersions } from '@/lib/tools/load-versions';
import { toolKey, type Version } from '@/lib/tools/types';
import { loadLearned } from './learn-destinations';
import { type Watcher, watcherOf } from './watchers';

/** The monitors that are on for one tool, and what they need to know besides its calls. */
export interface ToolWatch {
  sql: Sql;
  stream: Stream;
  watchers: Watcher<ToolHistory>[];
  reach: Reach;
  /** From the tool's first call to its last. */
  life: Stretch;
  facts: Pick<ToolHistory, 'tool' | 'policy' | 'allowed' | 'approvals' | 'unapprovedChanges'>;
}

const MINUTES = `SELECT ${epoch('start')} AS time, calls, failed, dirty FROM tool_tallies WHERE ${IN_STREAM} AND width = 1`;
/** About how many calls are held in memory at once. */
const CALLS_A_PIECE = 30_000;

export async function lifeOf(sql: Sql, stream: Stream): Promise<Stretch> {
  const { rows } = await sql.query(
    `SELECT ${epoch('min(start)')} AS first, ${epoch('max(start)')} AS last FROM tool_tallies WHERE ${IN_STREAM} AND width = 1`,
    valuesOf(stream),
  );
  return { from: rows[0].first ?? 0, to: (rows[0].last ?? 0) + MINUTE };
}

/** A definition that was announced or approved beforehand takes over when traffic first shows it. */
function restartsOf({ review, reviewedAt, firstSeenAt, standing, number }: Version): number[] {
  const approvedAt = review === 'approved' ? reviewedAt : null;
  const wasExpected = standing === 'announced' || (approvedAt && firstSeenAt && approvedAt < firstSeenAt);
  return [approvedAt, wasExpected && number > 1 ? firstSeenAt : null].flatMap((time) => time?.getTime() ?? []);
}

export async function openToolWatch(
  sql: Sql,
  stream: Stream,
  config: RulesConfig,
  only: ToolMonitor[] = toolMonitors,
): Promise<ToolWatch> {
  const { tool } = stream;
  const policy = entryOf(agentConfigOf(config, stream.agent).tools, tool);
  const reach = { calls: 0, minutes: 0 };
  const watchers = only.flatMap((monitor) => {
    const watcher = monitor.appliesTo?.({ tool, policy }) !== false && watcherOf(monitor, config, stream);
    if (!watcher) return [];
    const own = monitor.reach(watcher.settings);
    for (const key of ['calls', 'minutes'] as const) reach[key] = Math.max(reach[key], own[key]);
    return watcher;
  });
  const versions = (await loadVersions(sql, stream.projectId, [stream])).get(toolKey(stream)) ?? [];
  const approvals = versions.flatMap(restartsOf).sort((a, b) => a - b);
  const unapprovedChanges = versions
    .filter(({ standing, number }) => standing === 'changed' || (standing === 'rejected' && number > 1))
    .flatMap(({ firstSeenAt }) => firstSeenAt?.getTime() ?? []);
  const allowed = config.allowedDestinations.concat(config.internalDomains, policy?.destinations ?? []);
  const facts = { tool, policy, allowed, approvals, unapprovedChanges };
  return { sql, stream, watchers, reach, facts, life: await lifeOf(sql, stream) };
}

/** The minutes within reach on one side of a time, nearest first, and how many of them hold the calls within reach. */
async function neighbours(watch: ToolWatch, side: 'before' | 'after', time: number): Promise<[ToolMinute[], number]> {
  const { sql, stream, reach, life } = watch;
  if (side === 'before' ? time <= life.from : time >= life.to) return [[], 0];
  const { rows } = await sql.query<ToolMinute>(
    `${MINUTES} AND ${side === 'before' ? 'start < $5 ORDER BY start DESC' : 'start >= $5 ORDER BY start'} LIMIT $6`,
    valuesOf(stream, toDate(time), Math.max(reach.calls, reach.minutes)),
  );
  let [count, calls] = [0, 0];
  while (count < rows.length && calls < reach.calls) calls += (rows[count++] as ToolMinute).calls;
  return [rows.slice(0, Math.max(count, reach.minutes)), count];
}

/** A change bears on what follows it for as far as a monitor looks back. */
export async function extendByReach(watch: ToolWatch, { from, to }: Stretch): Promise<Stretch> {
  const last = (await neighbours(watch, 'after', to))[0].at(-1);
  return { from, to: last ? last.time + MINUTE : to };
}

/** All that is needed to judge a stretch. Its size depends on the stretch and the reach, never on the tool's age. */
export async function loadHistory(
  watch: ToolWatch,
  { from, to }: Stretch,
  domains: string[] = [],
): Promise<ToolHistory> {
  const { sql, stream, facts, life } = watch;
  const [earlier, withCalls] = await neighbours(watch, 'before', from);
  const { rows } = await sql.query<ToolMinute>(
    `${MINUTES} AND start >= $5 AND start < $6 ORDER BY start`,
    valuesOf(stream, toDate(from), toDate(to)),
  );
  const calls = await loadCalls(sql, stream, { from: earlier[withCalls - 1]?.time ?? from, to });
  const named = new Set(domains.concat(calls.flatMap(({ destinations }) => destinations.map(({ domain }) => domain))));
  const learned = await loadLearned(sql, stream, [...named]);
  return { ...facts, since: life.from, calls, learned, minutes: earlier.toReversed().concat(rows) };
}

export function loadLatest(watch: ToolWatch, domains?: string[]): Promise<ToolHistory> {
  return loadHistory(watch, { from: watch.life.to - MINUTE, to: watch.life.to }, domains);
}

/** Cuts a stretch at hours into pieces that fit in memory. */
export async function piecesOf({ sql, stream }: ToolWatch, { from, to }: Stretch): Promise<Stretch[]> {
  if (to - from <= HOUR) return [{ from, to }];
  const { rows } = await sql.query<{ time: number; calls: number }>(
    `SELECT ${epoch('start')} AS time, calls FROM tool_tallies
     WHERE ${IN_STREAM} AND width = 60 AND start >= $5 AND start < $6 ORDER BY start`,
    valuesOf(stream, toDate(hourOf(from)), toDate(to)),
  );
  const starts = [from];
  let held = 0;
  for (const { time, calls } of rows) {
    if (held > 0 && held + calls > CALLS_A_PIECE) [starts[starts.length], held] = [time, 0];
    held += calls;
  }
  return starts.map((start, index) => ({ from: start, to: starts[index + 1] ?? to }));
}
