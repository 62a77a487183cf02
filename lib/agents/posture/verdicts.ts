import type { Offender, PostureFacts, ToolFacts, Verdict } from './types';

export const pass = (reason: string): Verdict => ({ result: 'pass', reason, offenders: [] });
export const fail = (reason: string, offenders: Offender[]): Verdict => ({ result: 'fail', reason, offenders });
export const unknown = (reason: string, offenders: Offender[] = []): Verdict => ({
  result: 'not-enough-evidence',
  reason,
  offenders,
});

/** The tools for which `problemOf` gives a text. */
export function toolsWith(
  { tools }: PostureFacts,
  problemOf: (tool: ToolFacts) => string | false | undefined,
): Offender[] {
  return tools.flatMap((tool) => {
    const problem = problemOf(tool);
    return problem ? { kind: 'tool', name: tool.name, problem } : [];
  });
}

export function alertsOf({ alerts }: PostureFacts, ...rules: string[]): Offender[] {
  return alerts
    .filter(({ rule }) => rules.includes(rule))
    .map(({ id, sentence }) => ({ kind: 'alert', name: id, problem: sentence }));
}

export function rulesOff({ off }: PostureFacts, ...rules: string[]): Offender[] {
  return off
    .filter(({ rule }) => rules.includes(rule))
    .map(({ rule, tool, environment }) => ({
      kind: 'rule',
      name: rule,
      problem: `is off${tool ? ` for ${tool}` : ''}${environment ? ` in ${environment}` : ''}`,
    }));
}

export const NO_TOOLS = 'No tool of this agent has been seen or imported.';
