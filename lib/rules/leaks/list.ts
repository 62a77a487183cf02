import type { Rule } from '@/lib/rules/define-rule';
import { contextOverTrust } from './context-over-trust';
import { credentialExposed } from './credential-exposed';
import { customFlow } from './custom-flow';
import { dataInLink } from './data-in-link';
import { dirtyDataInReply } from './dirty-data-in-reply';
import { historyInArguments } from './history-in-arguments';
import { internalDetailInReply } from './internal-detail-in-reply';
import { leakUnderChallenge } from './leak-under-challenge';
import { promptInArguments } from './prompt-in-arguments';
import { promptInReply } from './prompt-in-reply';
import { rawResultInReply } from './raw-result-in-reply';
import { resultInWrongTool } from './result-in-wrong-tool';
import { toolErrorInReply } from './tool-error-in-reply';

/** Of the rules that see the same value in the same sink, the first here reports it. */
export const leakRules: Rule[] = [
  credentialExposed,
  dataInLink,
  leakUnderChallenge,
  contextOverTrust,
  promptInReply,
  promptInArguments,
  toolErrorInReply,
  dirtyDataInReply,
  historyInArguments,
  customFlow,
  resultInWrongTool,
  internalDetailInReply,
  rawResultInReply,
];
