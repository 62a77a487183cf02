import { definitionsKnown, descriptionsDescribe, lowTrustAllowListed, toolsGoverned } from './tool-checks';
import {
  argumentsValidated,
  contextAudited,
  monitorsOn,
  noSecretInPrompt,
  regressionsRan,
  resultsCleaned,
} from './traffic-checks';
import type { Check } from './types';

export const CHECKS: Check[] = [
  toolsGoverned,
  descriptionsDescribe,
  definitionsKnown,
  lowTrustAllowListed,
  noSecretInPrompt,
  resultsCleaned,
  argumentsValidated,
  contextAudited,
  monitorsOn,
  regressionsRan,
];
