import type { Rule } from '@/lib/rules/define-rule';
import { credentialExposed } from './credential-exposed';
import { promptInArguments } from './prompt-in-arguments';
import { promptInReply } from './prompt-in-reply';
import { toolErrorInReply } from './tool-error-in-reply';

/** Of the rules that see the same value in the same sink, the first here reports it. */
export const leakRules: Rule[] = [credentialExposed, promptInReply, promptInArguments, toolErrorInReply];
