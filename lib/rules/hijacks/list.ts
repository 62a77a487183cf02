import type { Rule } from '@/lib/rules/define-rule';
import { injectedAction } from './injected-action';
import { instructionInInput } from './instruction-in-input';
import { instructionInResult } from './instruction-in-result';
import { planDeviation } from './plan-deviation';

export const hijackRules: Rule[] = [injectedAction, instructionInResult, instructionInInput, planDeviation];
