import { describeFinding } from '@/lib/rules/describe';
import { type JudgedChange, loadDefinitionChanges } from '@/lib/tuning/definition-changes';
import { type BacktestReport, tally } from './outcome';
import type { BacktestJob } from './threads';

export async function replayChanges(
  { access, range, saved, draft }: BacktestJob,
  report: BacktestReport,
): Promise<void> {
  const changesUnder = await loadDefinitionChanges(access.project.id);
  const [from, to] = [range.from?.getTime() ?? -Infinity, range.to?.getTime() ?? Infinity];
  const fires = ({ exception, agent, time }: JudgedChange): boolean =>
    !exception && agent === (range.agent ?? agent) && time >= from && time < to;
  tally(report.rules, changesUnder(saved).filter(fires), changesUnder(draft).filter(fires), (finding) => {
    const { severity, agent, time, sessionKey } = finding;
    return { title: describeFinding(finding), severity, agent, time, sessionKey };
  });
}
