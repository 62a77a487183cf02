import type { Rule } from './define-rule';
import { evidenceIncomplete } from './evidence-incomplete';
import { hijackRules } from './hijacks/list';
import { leakRules } from './leaks/list';
import { toolRules } from './tools/list';

export const rules: Rule[] = [...leakRules, ...hijackRules, ...toolRules, evidenceIncomplete];

export function ruleById(id: string): Rule | undefined {
  return rules.find((rule) => rule.id === id);
}
