import type { Context } from '@/lib/alerts/update-alerts';
import type { RulesConfig } from '@/lib/rules/config';
import { MINUTE } from '@/lib/rules/monitors/history';
import { telemetrySilent } from '@/lib/rules/monitors/telemetry-silent';
import { lastHeard, loadPresence, openAgentWatch, waitingSince } from './agent-watch';
import { type MonitorWork, setAlarm } from './queue';
import { activeAlerts, resolveSettled } from './resolve-settled';
import { isIn, storeVerdicts } from './store-verdicts';

const RULES = [telemetrySilent.id];
/** An exporter that is catching up sends its oldest spans first, and must have time to send the rest. */
const GRACE_MS = 10_000;
/** Often enough that a changed setting soon takes effect. */
const ALARM_EVERY_MS = MINUTE;

/** Judges the minutes that have arrived. Only an alarm judges the silence since the last of them. */
export async function judgeAgent(context: Context, work: MonitorWork, config: RulesConfig): Promise<void> {
  const { sql } = context;
  const { stream, minutes } = work;
  const watch = openAgentWatch(stream, config);
  if (!watch) return;
  const heardUntil = (await lastHeard(sql, stream)) + MINUTE;
  const silentAt = heardUntil + watch.silence;
  const isAlarm = minutes.length === 0;
  // Spans that still await analysis may be this agent's.
  const now = isAlarm ? Math.min(Date.now(), (await waitingSince(sql, stream.projectId)) ?? Infinity) : heardUntil;
  const first = minutes[0] ?? heardUntil;
  const from = (await lastHeard(sql, stream, first)) || first;
  const to = isAlarm ? Math.max(now, heardUntil) : Math.min(heardUntil, (minutes.at(-1) ?? 0) + watch.reach);
  const { verdicts } = watch.watcher.read(await loadPresence(sql, stream, watch, { from, to }));
  await storeVerdicts(context, stream, RULES, [{ from, to }], verdicts.filter(isIn({ from, to })));

  if (!isAlarm) await setAlarm(sql, stream, GRACE_MS);
  else if (now <= silentAt) await setAlarm(sql, stream, Math.min(ALARM_EVERY_MS, Math.max(GRACE_MS, silentAt - now)));

  // Late spans from before a silence do not end it, so its alert waits for spans that are newer than the finding.
  const alerts = (await activeAlerts(sql, stream, RULES)).filter(
    ({ target, lastSeenAt }) => target !== 'analysis' && lastSeenAt.getTime() < heardUntil,
  );
  if (alerts.length === 0) return;
  const latest = await loadPresence(sql, stream, watch, { from: heardUntil, to: heardUntil });
  await resolveSettled(sql, stream, alerts, [watch.watcher], latest);
}
