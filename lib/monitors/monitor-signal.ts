import { type Access, demand } from '@/lib/access/access';
import type { Stream, Stretch } from '@/lib/calls/stream';
import { pool } from '@/lib/db/pool';
import { vaultOf } from '@/lib/keys/vault';
import type { RulesConfig } from '@/lib/rules/config';
import type { Point, ToolMonitor } from '@/lib/rules/monitors/define-monitor';
import { MINUTE, minuteOf } from '@/lib/rules/monitors/history';
import { monitors, toolMonitors } from '@/lib/rules/monitors/list';
import type { Facts, Severity } from '@/lib/rules/types';
import { UserError } from '@/lib/user-error';
import { loadPresence, openAgentWatch } from './agent-watch';
import { isIn } from './store-verdicts';
import { agentStreams, type StreamFilter, toolStreams } from './streams';
import { loadHistory, openToolWatch, piecesOf } from './tool-watch';
import type { Watcher } from './watchers';

type Names = Omit<Stream, 'projectId'>;
type Read = ReturnType<Watcher<unknown>['read']>;

export interface WouldFire extends Names {
  /** The id that the finding has, or would have. */
  id: string;
  time: number;
  target: string;
  severity: Severity;
  facts: Facts;
  title: string;
  sessionKey?: string;
  /** The id of the exception that silences it. */
  exception?: string;
}

export interface MonitorSignal {
  unit: string;
  /** One for each tool, or agent, and environment. Those that came nearest to their threshold are first. */
  series: (Names & { points: Point[] })[];
  firings: WouldFire[];
  silenced: WouldFire[];
}

const MAX_POINTS = 200;

const nearness = ({ value, threshold }: Point): number => value / threshold;
const peakOf = ({ points }: { points: Point[] }): number => Math.max(...points.map(nearness));

/** Keeps the point nearest to its threshold from each slice of time, so that a chart loses no peak. */
function thin(points: Point[]): Point[] {
  if (points.length <= MAX_POINTS) return points;
  const start = (points[0] as Point).time;
  const width = ((points.at(-1) as Point).time - start + 1) / MAX_POINTS;
  const kept = new Map<number, Point>();
  for (const point of points) {
    const slice = Math.floor((point.time - start) / width);
    if (nearness(point) > nearness(kept.get(slice) ?? { ...point, value: -1 })) kept.set(slice, point);
  }
  return [...kept.values()];
}

async function readTool(monitor: ToolMonitor, stream: Stream, period: Stretch, config: RulesConfig): Promise<Read[]> {
  const watch = await openToolWatch(pool(), stream, config, [monitor]);
  const [watcher] = watch.watchers;
  if (!watcher) return [];
  const reads: Read[] = [];
  for (const piece of await piecesOf(watch, period)) {
    const { points, verdicts, ...rest } = watcher.read(await loadHistory(watch, piece));
    reads.push({ ...rest, points: points.filter(isIn(piece)), verdicts: verdicts.filter(isIn(piece)) });
  }
  return reads;
}

async function readAgent(stream: Stream, { from, to }: Stretch, config: RulesConfig): Promise<Read[]> {
  const watch = openAgentWatch(stream, config);
  if (!watch) return [];
  return [watch.watcher.read(await loadPresence(pool(), stream, watch, { from, to: Math.min(to, Date.now()) }))];
}

/** What a monitor would have seen and raised in a period under a configuration, by the live evaluation's own code. */
export async function monitorSignal(
  access: Access,
  monitorId: string,
  { from, to, ...filter }: StreamFilter & { from?: Date; to?: Date },
  config: RulesConfig,
): Promise<MonitorSignal> {
  const projectId = demand(access, 'read-names');
  const monitor = monitors.find(({ id }) => id === monitorId);
  if (!monitor) throw new UserError('There is no such monitor.');
  const ofTools = toolMonitors.find(({ id }) => id === monitorId);
  const period = { from: minuteOf(from?.getTime() ?? 0), to: minuteOf(to?.getTime() ?? Date.now()) + MINUTE };
  const vault = await vaultOf(projectId);
  const signal: MonitorSignal = { unit: monitor.unit, series: [], firings: [], silenced: [] };
  for (const stream of await (ofTools ? toolStreams : agentStreams)(projectId, filter)) {
    const { projectId: _, ...names } = stream;
    const reads = await (ofTools ? readTool(ofTools, stream, period, config) : readAgent(stream, period, config));
    const points = thin(reads.flatMap((read) => read.points).filter(({ time }) => time >= period.from));
    if (points.length > 0) signal.series.push({ ...names, points });
    for (const { identity, call, rule: _, ...verdict } of reads.flatMap((read) => read.verdicts).filter(isIn(period))) {
      const found = { id: vault.digest('finding', identity), title: monitor.describe(verdict.facts) };
      (verdict.exception ? signal.silenced : signal.firings).push({
        ...names,
        ...verdict,
        ...found,
        sessionKey: call?.sessionKey,
      });
    }
  }
  signal.series.sort((a, b) => peakOf(b) - peakOf(a));
  signal.firings.sort((a, b) => a.time - b.time);
  return signal;
}
