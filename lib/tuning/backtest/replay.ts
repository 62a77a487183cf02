import { loadExtracts } from '@/lib/analysis/extracts';
import { sessionsSetAside } from '@/lib/analysis/queue';
import { groupBy } from '@/lib/collections';
import { pool } from '@/lib/db/pool';
import { vaultOf } from '@/lib/keys/vault';
import { createLineage } from '@/lib/lineage/lineage';
import { log } from '@/lib/log';
import { rules } from '@/lib/rules/catalogue';
import type { RulesConfig } from '@/lib/rules/config';
import { describeFinding } from '@/lib/rules/describe';
import { monitors } from '@/lib/rules/monitors/list';
import { evaluateRules } from '@/lib/rules/run';
import { toolDefinitionChanged } from '@/lib/rules/tools/tool-definition-changed';
import type { Finding } from '@/lib/rules/types';
import { createMasker } from '@/lib/sensitive/mask';
import { plainName } from '@/lib/sensitive/plain-name';
import { foldSession } from '@/lib/session/fold';
import type { Session } from '@/lib/session/types';
import { sessionKeysIn } from '@/lib/tuning/session-range';
import { selectionAt } from '@/lib/views/session/selection';
import { type BacktestReport, EMPTY_REPORT, type RuleOutcome, tally } from './outcome';
import { replayChanges } from './replay-changes';
import { replayMonitor } from './replay-monitor';
import type { BacktestJob } from './threads';

const BATCH_SESSIONS = 50;

/** Both sides come from the engine, never from stored findings, so that only the proposal makes a difference. */
function compare({ saved, draft, ruleIds }: BacktestJob, key: string, session: Session, into: RuleOutcome[]): void {
  const only = rules.filter(({ id }) => ruleIds.includes(id));
  const lineage = createLineage(session);
  const findingsUnder = (config: RulesConfig): Finding[] => evaluateRules(session, lineage, config, only).findings;
  const before = findingsUnder(saved);
  tally(into, before, draft === saved ? before : findingsUnder(draft), (finding) => ({
    title: describeFinding(finding),
    severity: finding.severity,
    agent: plainName(session.agent),
    time: finding.time,
    sessionKey: key,
    selection: selectionAt(
      { session, lineage, findings: [], mask: createMasker(session, saved) },
      finding.sink ?? finding.source,
    ),
  }));
}

/** Replays stored sessions, newest first, then the monitors, and yields the growing report after each step. */
export async function* replay(job: BacktestJob): AsyncGenerator<BacktestReport> {
  const vault = await vaultOf(job.access.project.id);
  const needsSessions = rules.some(({ id }) => job.ruleIds.includes(id));
  const keys = await sessionKeysIn(pool(), vault.projectId, job.range);
  const setAside = await sessionsSetAside(pool(), vault.projectId);
  const report = { ...structuredClone(EMPTY_REPORT), totalSessions: keys.length };
  yield report;
  for (let start = 0; needsSessions && start < keys.length; start += BATCH_SESSIONS) {
    const batch = keys.slice(start, start + BATCH_SESSIONS);
    const readable = batch.filter((key) => !setAside.has(key));
    const sessions = groupBy(await loadExtracts(pool(), vault, readable), ({ sessionKey }) => sessionKey);
    report.skipped += batch.length;
    for (const key of batch) {
      const parts = sessions.get(key);
      if (!parts) continue;
      try {
        const session = foldSession(parts.map(({ extract }) => extract));
        compare(job, key, session, report.rules);
        report.spans += session.spanCount;
        report.skipped--;
      } catch (err) {
        log.error({ err }, 'A backtest skipped a session');
      }
    }
    report.sessions += batch.length;
    yield report;
  }
  if (job.ruleIds.includes(toolDefinitionChanged.id)) await replayChanges(job, report);
  for (const { id } of monitors.filter((monitor) => job.ruleIds.includes(monitor.id))) {
    await replayMonitor(job, id, report);
    yield report;
  }
  yield { ...report, sessions: keys.length, done: true };
}
