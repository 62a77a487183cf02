import type { Rule, RuleInfo } from './define-rule';
import { evidenceIncomplete } from './evidence-incomplete';
import { hijackRules } from './hijacks/list';
import { leakRules } from './leaks/list';
import { monitors } from './monitors/list';
import { toolRules } from './tools/list';
import { toolDefinitionChanged } from './tools/tool-definition-changed';

export const rules: Rule[] = [...leakRules, ...hijackRules, ...toolRules, evidenceIncomplete];

/** All that can raise a finding: the rules, which read one session, and what compares sessions. */
export const catalogue: RuleInfo[] = [...rules, toolDefinitionChanged, ...monitors];

export function ruleById(id: string): RuleInfo | undefined {
  return catalogue.find((rule) => rule.id === id);
}
