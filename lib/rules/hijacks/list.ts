import type { Rule } from '@/lib/rules/define-rule';

export const hijackRules: Rule[] = [];
