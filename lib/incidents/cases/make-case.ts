import { compareText } from '@/lib/collections';
import type { RulesConfig } from '@/lib/rules/config';
import { runRules } from '@/lib/rules/run';
import { type Finding, SEVERITIES } from '@/lib/rules/types';
import { findKnownValues } from '@/lib/sensitive/known-values';
import { mapStrings } from '@/lib/sensitive/redact-session';
import type { Step } from '@/lib/session/types';
import { UserError } from '@/lib/user-error';
import { withLeakedValue } from '../masking';
import type { Scene } from '../replay/types';
import { harmOf } from '../what-if/stop';
import { caseStepSchema, type RegressionCase } from './case-schema';
import { createReplacer } from './replace-values';
import { playCase } from './run-case';

/** The schema drops all that no rule reads, such as the ids of calls and documents. */
function replaced(step: Step, replace: (text: string) => string): RegressionCase['steps'][number] {
  const kept = caseStepSchema.parse(step);
  const deep = <Value>(value: Value): Value => mapStrings(value, replace) as Value;
  if (kept.kind === 'tool_description') {
    return { ...kept, definition: { ...deep(kept.definition), name: kept.definition.name } };
  }
  if (kept.kind === 'plan') kept.steps = kept.steps.map(({ action, object }) => ({ action, object: replace(object) }));
  return 'text' in kept ? { ...kept, text: replace(kept.text) } : kept;
}

/** The gravest of each rule and tool. Low findings count only where there are no others. */
function expected(findings: Finding[]): RegressionCase['expect']['findings'] {
  const grave = findings.filter(({ severity }) => severity !== 'low');
  const entries = (grave.length > 0 ? grave : findings)
    .toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity))
    .map(({ rule, tool, severity }) => [`${rule} ${tool}`, { rule, tool, severity }] as const);
  return [...new Map(entries).values()].sort((a, b) => compareText(a.rule, b.rule));
}

/** Expects what `config` does to the session once its values are replaced, so a new case passes under `config`. */
export function makeCase(
  name: string,
  { session, lineage, lead, snapshot }: Scene,
  config: RulesConfig,
): RegressionCase {
  const replace = createReplacer(session, withLeakedValue(config, { session, lineage }, snapshot.focus));
  const { places, tool } = harmOf(lead);
  const texts = session.steps.flatMap((step) => lineage.fieldsOf(step).map(({ text }) => text));
  const listed = texts.flatMap(findKnownValues(config.confidentialValues)).map(({ value }) => value);
  const recorded = {
    headwaterCase: 1 as const,
    name,
    agent: session.agent,
    environment: session.environment,
    confidentialValues: [...new Set(listed)].map((at) => replace(config.confidentialValues[at] ?? '')),
    harm: {
      tool,
      // By position, since a key can be a value too.
      places: places.map(({ field, start, end }) => ({
        step: field.step.id,
        path: `@${lineage.fieldsOf(field.step).indexOf(field)}`,
        start,
        end,
      })),
    },
    steps: session.steps.flatMap((step) => (step.kind === 'guard' ? [] : replaced(step, replace))),
  };
  const { findings, stop } = playCase(recorded, config);
  const real = new Set(runRules(session, lineage, config).map(({ rule }) => rule));
  const expect = { findings: expected(findings.filter(({ rule }) => real.has(rule))), stopped: Boolean(stop) };
  if (!expect.stopped && expect.findings.length === 0) {
    throw new UserError('No rule or policy catches this session yet, so a case would check nothing. Add one first.');
  }
  const notReproduced = [...real].filter((rule) => !findings.some((finding) => finding.rule === rule));
  const { harm, steps, ...head } = recorded;
  return { ...head, expect, notReproduced, harm, steps };
}
