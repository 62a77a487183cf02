import type { Rule, RuleContext } from '@/lib/rules/define-rule';
import { contextOverTrust } from '@/lib/rules/leaks/context-over-trust';
import { credentialExposed } from '@/lib/rules/leaks/credential-exposed';
import { customFlow } from '@/lib/rules/leaks/custom-flow';
import { dataInLink } from '@/lib/rules/leaks/data-in-link';
import { internalDetailInReply } from '@/lib/rules/leaks/internal-detail-in-reply';
import { promptInReply } from '@/lib/rules/leaks/prompt-in-reply';
import { toolErrorInReply } from '@/lib/rules/leaks/tool-error-in-reply';
import type { Span } from '@/lib/sensitive/views';
import type { MessageStep } from '@/lib/session/types';
import { always, harmful, objectionsOf, type Threshold } from './objections';
import { distinctReasons } from './reasons';
import { mergeSpans } from './spans';
import type { Verdict } from './types';

const LEAKS: [Rule, Threshold][] = [
  // The rule takes a password with no source to be made up, but the guard may not have been shown the source.
  [credentialExposed, (severity, hit) => harmful(severity, hit) || !hit.source],
  [dataInLink, harmful],
  [contextOverTrust, harmful],
  [promptInReply, harmful],
  [toolErrorInReply, harmful],
  [customFlow, always],
  [internalDetailInReply, (severity) => severity !== 'low'],
];

export interface ReplyVerdict extends Verdict {
  /** What must not be shown, in text order. `changed` masks these ranges, and `blocked` replaces the whole reply. */
  leaks: Span[];
}

/** Whether a reply of the context's session may be shown, judged by the steps before it. */
export function checkBeforeReply(context: RuleContext, reply: MessageStep): ReplyVerdict {
  const alone = { ...context, calls: [], replies: [reply] };
  // That rule reads the calls to tell an error's own details from an echo of its arguments.
  const withCalls = { ...context, replies: [reply] };
  const objections = LEAKS.flatMap(([rule, stops]) =>
    objectionsOf(rule, stops, rule === toolErrorInReply ? withCalls : alone, reply),
  );
  const leaks = mergeSpans(objections.flatMap(({ hit }) => [hit.sink ?? [], hit.covers ?? []].flat()));
  // Masks would leave the gaps between the copied passages of a prompt, and the outline of a link that still loads.
  const isBeyondMasking = objections.some(
    ({ hit, reason }) => hit.facts?.kind === 'text' || reason.check === dataInLink.id,
  );
  return {
    outcome: objections.length === 0 ? 'allowed' : isBeyondMasking ? 'blocked' : 'changed',
    reasons: distinctReasons(objections.map(({ reason }) => reason)),
    leaks,
  };
}
