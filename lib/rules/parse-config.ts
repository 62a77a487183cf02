import { parse, stringify } from 'yaml';
import * as z from 'zod';
import { DETAIL_KINDS } from '@/lib/sensitive/internal-details';
import { compilePattern } from '@/lib/sensitive/patterns';
import { PERSONAL_KINDS } from '@/lib/sensitive/personal';
import { catalogue } from './catalogue';
import { configSchema, type RulesConfig } from './config';
import type { RuleInfo } from './define-rule';

export const VALUE_KINDS = ['any', 'credential', 'private-field', ...PERSONAL_KINDS, ...DETAIL_KINDS];

type Problem = { path: PropertyKey[]; message: string };

function ruleProblems(config: RulesConfig, known: RuleInfo[]): Problem[] {
  return Object.entries(config.rules).flatMap(([id, entry]) => {
    const rule = known.find((one) => one.id === id);
    if (!rule) return [{ path: ['rules', id], message: 'There is no such rule' }];
    const places = [
      { ...entry, at: [] },
      ...entry.overrides.map((override, index) => ({ ...override, at: ['overrides', index] })),
    ];
    return places.flatMap(({ settings = {}, at }) =>
      (rule.settings.strict().safeParse(settings).error?.issues ?? []).map(({ path, message }) => ({
        path: ['rules', rule.id, ...at, 'settings', ...path],
        message,
      })),
    );
  });
}

function patternProblems({ patterns }: RulesConfig): Problem[] {
  return patterns.flatMap(({ pattern }, index) => {
    try {
      compilePattern(pattern);
      return [];
    } catch (error) {
      return [{ path: ['patterns', index, 'pattern'], message: `Not valid RE2: ${(error as Error).message}` }];
    }
  });
}

function flowProblems({ flows, patterns }: RulesConfig): Problem[] {
  const kinds = [...VALUE_KINDS, ...patterns.map(({ name }) => name)];
  const message = `Use one of ${kinds.join(', ')}`;
  return flows.flatMap(({ kind }, index) =>
    kinds.includes(kind) ? [] : [{ path: ['flows', index, 'kind'], message }],
  );
}

function repeatedIds(items: { id: string }[], path: string[]): Problem[] {
  const seen = new Set<string>();
  return items.flatMap(({ id }, index) =>
    seen.size < seen.add(id).size ? [] : [{ path: [...path, index, 'id'], message: `${id} is used twice` }],
  );
}

/** For whatever a person submits. What passes cannot make one of the `known` rules or monitors throw. */
export const checkedConfigSchema = (known: RuleInfo[] = catalogue): typeof configSchema =>
  configSchema.superRefine((config, check) => {
    const problems = [
      ...ruleProblems(config, known),
      ...patternProblems(config),
      ...flowProblems(config),
      ...repeatedIds(config.flows, ['flows']),
      ...Object.entries(config.rules).flatMap(([id, { exceptions }]) =>
        repeatedIds(exceptions, ['rules', id, 'exceptions']),
      ),
    ];
    for (const problem of problems) check.addIssue({ code: 'custom', ...problem });
  });

/** Reads YAML or JSON. Throws an error whose message names each fault and its place. */
export function parseConfig(text: string, known: RuleInfo[] = catalogue): RulesConfig {
  const document: unknown = parse(text);
  // A failed download must not pass for the wish to remove everything.
  if (document === null) throw new Error('The file is empty. For the defaults, write "version: 1".');
  const result = checkedConfigSchema(known).safeParse(document);
  if (!result.success) throw new Error(z.prettifyError(result.error));
  return result.data;
}

export function configToYaml(config: RulesConfig): string {
  return stringify(config, { aliasDuplicateObjects: false });
}
