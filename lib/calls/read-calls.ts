import { type AnalysedSession, believableTime } from '@/lib/analysis/projection';
import type { Field } from '@/lib/lineage/types';
import { recordedHash } from '@/lib/policy/definition-hash';
import type { RulesConfig } from '@/lib/rules/config';
import type { RuleContext } from '@/lib/rules/define-rule';
import { type Destination, destinationsOf, isChosen } from '@/lib/rules/leaks/evidence/destinations';
import { isDirtyResult } from '@/lib/rules/leaks/evidence/dirty-results';
import { isNamedPerson } from '@/lib/rules/leaks/evidence/named-person';
import { leakRules } from '@/lib/rules/leaks/list';
import type { Call } from '@/lib/rules/monitors/history';
import { sensitiveValuesOf } from '@/lib/sensitive/field-values';
import { plainLabel, plainName } from '@/lib/sensitive/plain-name';
import { perStep } from '@/lib/session/per-step';
import type { Step, ToolCallStep, ToolDefinition } from '@/lib/session/types';

const MAX_NAMES = 50;
const MAX_DESTINATIONS = 50;
const HASH_LENGTH = 8;
const LEAK_RULES = new Set(leakRules.map(({ id }) => id));

const distinct = <Item>(items: Item[]): Item[] => [...new Set(items)].sort();

/** An address is no news to its owner. */
function holdsSensitiveData(fields: Field[], destinations: Destination[], config: RulesConfig): boolean {
  const addresses = new Set(destinations.map(({ value }) => value));
  return fields.some((field) =>
    sensitiveValuesOf(field, config).some(({ value }) => !addresses.has(value.toLowerCase())),
  );
}

function exitsOf(
  context: RuleContext,
  call: ToolCallStep,
  all: Destination[],
  leaks: boolean,
): Pick<Call, 'destinations' | 'sensitive'> {
  const fields = context.lineage.fieldsOf(call);
  const foreign = all.filter((to) => !isChosen(context, call, to) && !isNamedPerson(context, call, to));
  const foreignDomains = new Set(foreign.map(({ domain }) => domain));
  return {
    destinations: [...new Set([...foreignDomains, ...all.map(({ domain }) => domain)])]
      .slice(0, MAX_DESTINATIONS)
      .map((domain) => ({ domain: plainLabel(domain), given: !foreignDomains.has(domain) })),
    sensitive: foreign.length > 0 && (leaks || holdsSensitiveData(fields, all, context.config)),
  };
}

/** The definition that was on offer for each call. */
function definitionsOfCalls(steps: Step[]): Map<Step, ToolDefinition | undefined> {
  const described = new Map<string, ToolDefinition>();
  const ofCalls = new Map<Step, ToolDefinition | undefined>();
  let offered: string[] = [];
  for (const step of steps) {
    if (step.kind === 'tool_description') described.set(step.id, step.definition);
    else if (step.kind === 'model_call') offered = step.toolSteps;
    else if (step.kind === 'tool_call')
      ofCalls.set(step, described.get(offered.find((id) => described.get(id)?.name === step.tool) ?? ''));
  }
  return ofCalls;
}

/** A session's calls, by the tool's storable name. */
export function readCalls(analysed: AnalysedSession): Map<string, Call[]> {
  const { session, lineage, context, findings, key } = analysed;
  const results = new Map(context.results.map((result) => [result.callStep, result]));
  const leaking = new Set(findings.map(({ rule, sink }) => LEAK_RULES.has(rule) && sink?.step));
  const definitions = definitionsOfCalls(session.steps);
  const shapeOf = perStep(session, 'call shape', (call: ToolCallStep) => {
    const fields = lineage.fieldsOf(call);
    const paths = fields.flatMap(({ path, isKey }) => (path && !isKey ? plainName(path) : []));
    return {
      tool: plainLabel(call.tool),
      size: Buffer.byteLength(call.text),
      names: distinct(paths).slice(0, MAX_NAMES),
      sources: distinct(lineage.linksOf(call).flatMap(({ sources }) => sources[0]?.kind ?? [])),
      addresses: destinationsOf(fields),
    };
  });
  const byTool = new Map<string, Call[]>();
  for (const step of context.calls) {
    const { tool, size, names, sources, addresses } = shapeOf(step);
    const calls = byTool.getOrInsertComputed(tool, (): Call[] => []);
    const [result, definition] = [results.get(step.id), definitions.get(step)];
    calls.push({
      time: believableTime(step.time, analysed).getTime(),
      sessionKey: key,
      nth: calls.length + 1,
      size,
      names,
      sources,
      definition: definition ? recordedHash(definition).slice(0, HASH_LENGTH) : '',
      failed: result?.failed ?? false,
      dirty: result !== undefined && isDirtyResult(context, result),
      ...exitsOf(context, step, addresses, leaking.has(step.id)),
    });
  }
  // A call with no name belongs to no tool.
  byTool.delete('');
  return byTool;
}
