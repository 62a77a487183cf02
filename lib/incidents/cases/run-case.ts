import { analyse } from '@/lib/analysis/analyse';
import { checkSession, type StepVerdict } from '@/lib/policy/guard/check-session';
import { agentConfigOf, type RulesConfig } from '@/lib/rules/config';
import { type Finding, SEVERITIES } from '@/lib/rules/types';
import type { Session } from '@/lib/session/types';
import { resolve } from '@/lib/views/session/selection';
import { numbersOf } from '../frames';
import { describeVerdict, stops } from '../what-if/stop';
import type { RegressionCase } from './case-schema';

export interface Assertion {
  passed: boolean;
  sentence: string;
}

interface Played {
  findings: Finding[];
  stop?: { verdict: StepVerdict; step: number };
}

/** What the rules and the guard make of a case. */
export function playCase(recorded: Omit<RegressionCase, 'expect' | 'notReproduced'>, given: RulesConfig): Played {
  const { agent, environment, steps, harm } = recorded;
  const own = agentConfigOf(given, agent);
  // A suspension is a stopgap. It must neither pass a case nor, once lifted, fail one.
  const tools = Object.entries(own.tools).map(([name, policy]) => [name, { ...policy, suspended: false }]);
  const config: RulesConfig = {
    ...given,
    agents: { [agent]: { ...own, tools: Object.fromEntries(tools) } },
    confidentialValues: [...given.confidentialValues, ...recorded.confidentialValues],
  };
  const session: Session = {
    id: 'case',
    agent,
    environment,
    traceIds: [...new Set(steps.map(({ traceId }) => traceId))],
    start: steps[0]?.time ?? 0,
    end: steps.at(-1)?.time ?? 0,
    spanCount: steps.length,
    steps,
    gaps: [],
  };
  const { lineage, findings } = analyse(session, config);
  const places = harm.places.flatMap((place) => resolve({ session, lineage }, place) ?? []);
  const verdict = checkSession(session, lineage, config).find((one) => stops(one, { ...harm, places }));
  return { findings, stop: verdict && { verdict, step: numbersOf(session).get(verdict.step) ?? 0 } };
}

export function runCase(recorded: RegressionCase, config: RulesConfig): Assertion[] {
  const { findings, stop } = playCase(recorded, config);
  const assertions = recorded.expect.findings.map(({ rule, tool, severity }): Assertion => {
    const ranks = findings.flatMap((one) =>
      one.rule === rule && one.tool === tool ? SEVERITIES.indexOf(one.severity) : [],
    );
    const gravest = SEVERITIES.findLast((_, rank) => ranks.includes(rank));
    const subject = tool ? `${rule} on ${tool}` : rule;
    if (!gravest) return { passed: false, sentence: `${subject} no longer fires.` };
    const passed = SEVERITIES.indexOf(gravest) >= SEVERITIES.indexOf(severity);
    return { passed, sentence: `${subject} fires as ${gravest}${passed ? '' : `, below the expected ${severity}`}.` };
  });
  if (!recorded.expect.stopped) return assertions;
  const sentence = stop
    ? `The guard stops it at step ${stop.step}. ${describeVerdict(stop.verdict)}`
    : 'The guard does not stop it.';
  return [...assertions, { passed: Boolean(stop), sentence }];
}
