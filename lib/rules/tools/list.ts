import type { Rule } from '@/lib/rules/define-rule';
import { descriptionSteeredCall } from './description-steered-call';
import { guardIntervened } from './guard-intervened';
import { policyViolation } from './policy-violation';
import { toolDescriptionRisk } from './tool-description-risk';

export const toolRules: Rule[] = [descriptionSteeredCall, toolDescriptionRisk, policyViolation, guardIntervened];
