import { perObject } from '@/lib/collections';
import type { Lineage, Range } from '@/lib/lineage/types';
import { stoppedSteps } from '@/lib/session/decisions';
import type { Session, Step } from '@/lib/session/types';
import { rules } from './catalogue';
import { entryOf, type RulesConfig } from './config';
import { createContext } from './context';
import type { Hit, Rule, RuleContext } from './define-rule';
import { toFinding } from './to-finding';
import { exceptionFor, severityOf, type Tuning, tuningOf } from './tuning';
import type { Finding } from './types';

/** A session that loops can repeat one fault without end, and an alert needs no more than this to be understood. */
const MAX_FINDINGS_A_RULE = 1000;

export interface Evaluation {
  findings: Finding[];
  /** What would have been found but for an exception, with the exception's id. */
  silenced: { finding: Finding; exception: string }[];
}

export function runRules(session: Session, lineage: Lineage, config: RulesConfig): Finding[] {
  return evaluateRules(session, lineage, config).findings;
}

export function evaluateRules(
  session: Session,
  lineage: Lineage,
  config: RulesConfig,
  only: Rule[] = rules,
): Evaluation {
  return findingsIn(createContext(session, lineage, config), only);
}

export function findingsIn(context: RuleContext, only: Rule[] = rules): Evaluation {
  const { session, config } = context;
  const stopped = stoppedSteps(session.steps);
  const evaluation: Evaluation = { findings: [], silenced: [] };
  const identities = new Set<string>();
  const claims: Claims = new Map();
  for (const rule of only) {
    for (const { hit, tuning } of hitsOf(rule, context).slice(0, MAX_FINDINGS_A_RULE)) {
      if (stopped.size > 0 && isPrevented(rule, hit, stopped)) continue;
      // A silenced hit keeps its claim, or the next rule would report the same value in its place.
      if (rule.group === 'leaks' && !claim(claims, hit)) continue;
      const finding = toFinding(rule.id, severityOf(rule, tuning, hit.severity), hit, session);
      if (identities.has(finding.identity)) continue;
      identities.add(finding.identity);
      const exception = exceptionFor(rule.id, config, { ...finding, agent: session.agent, value: hit.value });
      if (exception) evaluation.silenced.push({ finding, exception: exception.id });
      else evaluation.findings.push(finding);
    }
  }
  return evaluation;
}

/** What the guard stopped neither leaked nor ran, and `guard-intervened` reports it. A hijack counts though it failed. */
function isPrevented({ id, group }: Rule, { sink, source, at }: Hit, stopped: Set<string>): boolean {
  if (group !== 'leaks' && id !== 'policy-violation') return false;
  const step = (sink?.field.step ?? source?.field.step ?? at) as Step | undefined;
  return step !== undefined && stopped.has(step.kind === 'tool_result' ? step.callStep : step.id);
}

const defaultsOf = perObject((rule: Rule) => rule.settings.parse({}));

/** The rule runs once for each tool that has an override, and once for all the others. */
function hitsOf(rule: Rule, context: RuleContext): { hit: Hit; tuning: Tuning }[] {
  const { config, session } = context;
  const overridden = new Set(entryOf(config.rules, rule.id)?.overrides.map(({ tool }) => tool));
  return [...overridden.add(undefined)].flatMap((tool) => {
    const tuning = tuningOf(rule, config, { agent: session.agent, environment: session.environment, tool });
    if (!tuning.enabled) return [];
    return rule
      .detect(context, tuning.settings ? rule.settings.parse(tuning.settings) : defaultsOf(rule))
      .filter((hit) => (overridden.has(hit.tool) ? hit.tool : undefined) === tool)
      .map((hit) => ({ hit, tuning }));
  });
}

type Claims = Map<Step, Range[]>;

/** One value in one sink is one leak. The catalogue's order says which rule reports it. */
function claim(claims: Claims, { sink, covers = [] }: Hit): boolean {
  if (!sink) return true;
  const taken = claims.get(sink.field.step) ?? [];
  const overlaps = ({ field, start, end }: Range): boolean =>
    field.path === sink.field.path && start < sink.end && sink.start < end;
  if (taken.some(overlaps)) return false;
  claims.set(sink.field.step, taken.concat(sink, covers));
  return true;
}
