import type { Context } from '@/lib/alerts/update-alerts';
import { loadCalls } from '@/lib/calls/load-calls';
import type { Stream, Stretch } from '@/lib/calls/stream';
import { recount } from '@/lib/calls/tallies';
import type { Sql } from '@/lib/db/pool';
import type { RulesConfig } from '@/lib/rules/config';
import { HOUR, MINUTE, minuteOf } from '@/lib/rules/monitors/history';
import { toolMonitors } from '@/lib/rules/monitors/list';
import { NEW_FOR, newDestination } from '@/lib/rules/monitors/new-destination';
import { learnDestinations, learnedBetween } from './learn-destinations';
import { activeAlerts, resolveSettled } from './resolve-settled';
import { isIn, storeVerdicts } from './store-verdicts';
import { extendByReach, lifeOf, loadHistory, loadLatest, openToolWatch, piecesOf, type ToolWatch } from './tool-watch';
import type { Verdict } from './watchers';

const MINUTES_A_COUNT = 120;
const RULES = toolMonitors.map(({ id }) => id);

/** Returns the first uses of domains that this has changed. */
async function countMinutes(sql: Sql, stream: Stream, minutes: number[]): Promise<number[]> {
  const moved: number[][] = [];
  for (let start = 0; start < minutes.length; start += MINUTES_A_COUNT) {
    const some = minutes.slice(start, start + MINUTES_A_COUNT);
    const calls = await loadCalls(sql, stream, some);
    await recount(sql, stream, some, calls);
    moved.push(await learnDestinations(sql, stream, some, calls));
  }
  return moved.flat();
}

/** When late calls move the start of a tool's life, its learning period moves too, past some first uses. */
async function firstUsesAtStart({ sql, stream, life, watchers }: ToolWatch, formerStart: number): Promise<number[]> {
  const watcher = watchers.find(({ id }) => id === newDestination.id);
  if (!watcher || formerStart === 0 || formerStart === life.from) return [];
  const learning = newDestination.settings.parse(watcher.settings).learningHours * HOUR;
  const [from, to] = [Math.min(formerStart, life.from), Math.max(formerStart, life.from)];
  return (await learnedBetween(sql, stream, from + learning, to + learning)).map(({ firstAt }) => firstAt);
}

/** Changed stretches with all that they bear on, joined where they meet, so that the time between is never read. */
async function affectedBy(watch: ToolWatch, changed: Stretch[]): Promise<Stretch[]> {
  const joined: Stretch[] = [];
  const waiting = changed.toSorted((a, b) => b.from - a.from);
  const nextStart = (): number => waiting.at(-1)?.from ?? Infinity;
  while (waiting.length > 0) {
    let affected = { from: nextStart(), to: nextStart() };
    let lastChange = 0;
    while (nextStart() <= affected.to) {
      while (nextStart() <= Math.max(affected.to, lastChange)) {
        lastChange = Math.max(lastChange, (waiting.pop() as Stretch).to);
      }
      affected = await extendByReach(watch, { from: affected.from, to: lastChange });
    }
    joined.push(affected);
  }
  return joined;
}

/** Brings a tool's tallies, findings and alerts up to date with the calls of some minutes. */
export async function judgeTool(
  context: Context,
  stream: Stream,
  minutes: number[],
  config: RulesConfig,
): Promise<void> {
  const { sql } = context;
  const formerLife = await lifeOf(sql, stream);
  const moved = await countMinutes(sql, stream, minutes);
  const watch = await openToolWatch(sql, stream, config);
  const firstUses = moved.concat(await firstUsesAtStart(watch, formerLife.from)).map(minuteOf);
  const stretches = await affectedBy(watch, [
    ...minutes.map((from) => ({ from, to: from + MINUTE })),
    ...firstUses.map((from) => ({ from, to: from + NEW_FOR + MINUTE })),
  ]);
  const verdicts: Verdict[][] = [];
  for (const stretch of stretches) {
    for (const piece of await piecesOf(watch, stretch)) {
      const history = await loadHistory(watch, piece);
      verdicts.push(watch.watchers.flatMap((watcher) => watcher.read(history).verdicts).filter(isIn(piece)));
    }
  }
  await storeVerdicts(context, stream, RULES, stretches, verdicts.flat());

  const alerts = await activeAlerts(sql, stream, RULES);
  if (alerts.length === 0) return;
  const latest = await loadLatest(
    watch,
    alerts.map(({ target }) => target),
  );
  await resolveSettled(sql, stream, alerts, watch.watchers, latest);
}
