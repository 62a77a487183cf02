import { type MonitorSignal, monitorSignal, type WouldFire } from '@/lib/monitors/monitor-signal';
import { type BacktestReport, tally } from './outcome';
import type { BacktestJob } from './threads';

const MAX_SERIES = 30;

export async function replayMonitor(job: BacktestJob, rule: string, report: BacktestReport): Promise<void> {
  const { access, range, saved, draft } = job;
  const before = await monitorSignal(access, rule, range, saved);
  const after = draft === saved ? before : await monitorSignal(access, rule, range, draft);
  const firingsOf = ({ firings }: MonitorSignal): (WouldFire & { rule: string; identity: string })[] =>
    firings.toReversed().map((firing) => ({ ...firing, rule, identity: firing.id }));
  tally(report.rules, firingsOf(before), firingsOf(after), ({ title, severity, agent, time, sessionKey }) => ({
    title,
    severity,
    agent,
    time,
    sessionKey,
  }));
  if (job.chartedIds.includes(rule))
    report.signals.push({ rule, unit: after.unit, series: after.series.slice(0, MAX_SERIES) });
}
