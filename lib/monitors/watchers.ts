import type { Stream } from '@/lib/calls/stream';
import type { RulesConfig } from '@/lib/rules/config';
import type { Firing, Monitor, Reading } from '@/lib/rules/monitors/define-monitor';
import { exceptionFor, severityOf, tuningOf } from '@/lib/rules/tuning';
import type { Severity } from '@/lib/rules/types';

/** A firing as the configuration leaves it. */
export interface Verdict extends Firing {
  rule: string;
  target: string;
  severity: Severity;
  /** The same however and whenever the calls arrived. */
  identity: string;
  /** The id of the exception that silences it. */
  exception?: string;
}

/** A monitor with the settings that the configuration gives it for one stream. */
export interface Watcher<History> {
  id: string;
  settings: Record<string, unknown>;
  read(history: History): Omit<Reading, 'firings'> & { verdicts: Verdict[] };
}

/** Nothing when the monitor is off for this stream. */
export function watcherOf<History>(
  monitor: Monitor<History>,
  config: RulesConfig,
  stream: Stream,
): Watcher<History> | undefined {
  const { agent, tool, environment } = stream;
  const tuning = tuningOf(monitor, config, stream);
  if (!tuning.enabled) return undefined;
  const settings = monitor.settings.parse(tuning.settings ?? {});
  const rule = monitor.id;

  function toVerdict(firing: Firing): Verdict {
    const { time, call, target = '' } = firing;
    // A call keeps its place in its session when a later span corrects its time.
    const event = call?.time === time ? [call.sessionKey, call.nth] : time;
    return {
      ...firing,
      rule,
      target,
      severity: severityOf(monitor, tuning, firing.severity),
      identity: JSON.stringify([rule, agent, tool, environment, target, event]),
      exception: exceptionFor(rule, config, { agent, tool, target, value: target, time })?.id,
    };
  }

  return {
    id: rule,
    settings,
    read(history) {
      const { firings, ...reading } = monitor.watch(history, settings);
      return { ...reading, verdicts: firings.map(toVerdict) };
    },
  };
}
