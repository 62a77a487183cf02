import { loadExtracts } from '@/lib/analysis/extracts';
import { groupBy } from '@/lib/collections';
import type { Sql } from '@/lib/db/pool';
import type { Vault } from '@/lib/keys/vault';
import { createLineage } from '@/lib/lineage/lineage';
import type { Lineage, Range } from '@/lib/lineage/types';
import { destinationsOf } from '@/lib/rules/leaks/evidence/destinations';
import { dirtOf } from '@/lib/rules/leaks/evidence/dirty-results';
import { wholeOf } from '@/lib/rules/leaks/evidence/flows';
import { toolAnomalyRate } from '@/lib/rules/monitors/tool-anomaly-rate';
import { toPointer } from '@/lib/rules/to-finding';
import type { Finding } from '@/lib/rules/types';
import { plainLabel, plainName } from '@/lib/sensitive/plain-name';
import { foldSession } from '@/lib/session/fold';
import type { Session, Step } from '@/lib/session/types';
import type { Verdict } from './watchers';

type Located = Verdict & Finding;

const SESSIONS_A_READ = 50;

const longest = <Item extends Range>(ranges: Item[]): Item | undefined =>
  ranges.toSorted((a, b) => b.end - b.start - (a.end - a.start))[0];

/** The destination, the argument or the source that the verdict names; or else the longest argument. */
function argumentShown({ target, facts: { trait } }: Verdict, call: Step, lineage: Lineage): Range | undefined {
  const fields = lineage.fieldsOf(call);
  return (
    destinationsOf(fields).find(({ domain }) => domain === target) ??
    lineage.linksOf(call).find(({ sources }) => trait && sources[0]?.kind === trait) ??
    longest(fields.filter(({ path }) => plainName(path) === trait).map(wholeOf)) ??
    longest(fields.map(wholeOf))
  );
}

function placesOf(
  verdict: Verdict,
  call: Step,
  { steps }: Session,
  lineage: Lineage,
): { sink?: Range; source?: Range } {
  if (verdict.rule === toolAnomalyRate.id) {
    const result = steps.find((step) => step.kind === 'tool_result' && step.callStep === call.id);
    if (result?.kind !== 'tool_result') return {};
    return { source: dirtOf(result, lineage)[0] ?? longest(lineage.fieldsOf(result).map(wholeOf)) };
  }
  const sink = argumentShown(verdict, call, lineage);
  const inside = lineage
    .linksOf(call)
    .filter(
      ({ field, start, end, sources }) => field === sink?.field && start < sink.end && end > sink.start && sources[0],
    );
  return { sink, source: longest(inside)?.sources[0] };
}

function locateIn(session: Session, tool: string, findings: Located[]): void {
  const lineage = createLineage(session);
  const calls = session.steps.filter((step) => step.kind === 'tool_call' && plainLabel(step.tool) === tool);
  for (const finding of findings) {
    const call = calls[(finding.call?.nth ?? 0) - 1];
    if (!call) continue;
    const { sink, source } = placesOf(finding, call, session, lineage);
    Object.assign(finding, {
      traceId: call.traceId,
      sink: sink && toPointer(sink),
      source: source && toPointer(source),
    });
  }
}

/** Points each verdict at its evidence. Rows of calls hold no pointers, since so few calls ever need one. */
export async function locateVerdicts(sql: Sql, vault: Vault, tool: string, verdicts: Verdict[]): Promise<Located[]> {
  const findings = verdicts.map((verdict): Located => ({ ...verdict, tool, traceId: '', hops: [] }));
  const bySession = groupBy(findings, ({ call }) => call?.sessionKey);
  const keys = [...bySession.keys()];
  while (keys.length > 0) {
    const extracts = await loadExtracts(sql, vault, keys.splice(0, SESSIONS_A_READ));
    for (const [key, parts] of groupBy(extracts, ({ sessionKey }) => sessionKey)) {
      locateIn(foldSession(parts.map(({ extract }) => extract)), tool, bySession.get(key) ?? []);
    }
  }
  return findings;
}
