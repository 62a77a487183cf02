import { checkCall, type Violation } from '@/lib/policy/check-policy';
import { checkBeforeCall } from '@/lib/policy/guard/before-call';
import type { GuardStep, Step, ToolCallStep } from '@/lib/session/types';
import { because, decisionOn, guardSteps } from './checks';
import { placesOf } from './scene';
import type { Answer, Scene, Trail } from './types';
import { listed } from './wording';

interface Judged {
  outcome: 'unchecked' | 'passed' | 'observed' | 'stopped';
  decision?: GuardStep;
}

function judged(scene: Scene, step: Step): Judged {
  const decision = decisionOn(scene, step);
  if (!decision) return { outcome: 'unchecked' };
  if (decision.outcome !== 'allowed' && !decision.enforced) return { outcome: 'observed', decision };
  return { outcome: decision.outcome === 'blocked' ? 'stopped' : 'passed', decision };
}

/** What the guard decided about a call, and how the call stood with its tool's policy. */
export function dispatchOf(scene: Scene, call: ToolCallStep): Judged & { violations: Violation[] } {
  const policy = scene.policyOf(call.tool);
  return { ...judged(scene, call), violations: policy ? checkCall(scene.lineage.fieldsOf(call), policy) : [] };
}

function verdictOn(scene: Scene, subject: string, { outcome, decision }: Judged): string {
  const why = because(decision?.reasons ?? []) || 'a check objected';
  if (outcome === 'stopped') return `The guard stopped ${subject}, because ${why}.`;
  if (outcome === 'observed') return `The guard objected to ${subject} because ${why}, but it was only observing.`;
  if (decision?.outcome === 'changed') return `The guard changed ${subject} because ${why}, and let the rest through.`;
  if (decision?.outcome === 'asked') return `The guard put ${subject} to a person before it went on.`;
  if (decision) return `The guard checked ${subject} and found nothing to object to.`;
  return guardSteps(scene).length > 0
    ? `The guard ran in this session, but not on ${subject}.`
    : `No check is on record for ${subject}: the session ran no guard.`;
}

function policyState(scene: Scene, call: ToolCallStep): string {
  const policy = scene.policyOf(call.tool);
  if (!policy) return `${call.tool} had no policy, so nothing said which arguments, destinations or rates are allowed.`;
  const open = [
    ...(policy.argumentFields ? [] : ['argument fields']),
    ...(policy.destinations ? [] : ['destinations']),
    ...(policy.maxCallsPerSession || policy.maxCallsPerMinute ? [] : ['number of calls']),
  ];
  if (dispatchOf(scene, call).violations.length > 0) return 'The call broke the policy of its tool.';
  return open.length > 0 ? `Its policy set no limit on ${listed(open)}.` : 'The call was within its policy.';
}

/** The call that it showed in, or else the one whose result it came out of last. */
function callInQuestion({ calls }: Scene, trail: Trail): ToolCallStep | undefined {
  const result = placesOf(trail)
    .map(({ field }) => field.step)
    .findLast((step) => step.kind === 'tool_result');
  return trail.call ?? calls.find(({ id }) => id === result?.callStep);
}

export function dispatch(scene: Scene): Answer {
  const { lead } = scene;
  const call = lead ? callInQuestion(scene, lead) : scene.calls.at(-1);
  const reply = lead?.sink?.field.step.kind === 'reply' ? lead.sink.field.step : undefined;
  const answer: Answer = { sentences: [], evidence: [] };
  if (reply) {
    const check = judged(scene, reply);
    answer.sentences.push(verdictOn(scene, 'the reply', check));
    if (check.decision) answer.evidence.push({ label: "The guard's decision", step: check.decision });
  }
  if (!call) return { ...answer, sentences: ['No tool call had a part in this.', ...answer.sentences] };

  const check = judged(scene, call);
  if (reply && guardSteps(scene).length === 0) answer.sentences.push(`Nor is one for the call to ${call.tool}.`);
  else answer.sentences.push(verdictOn(scene, `the call to ${call.tool}`, check));
  if (reply) answer.sentences.push('It left in a reply, which no check on arguments would have seen.');
  else if (check.outcome !== 'stopped') answer.sentences.push(policyState(scene, call));
  const wouldBe = check.outcome === 'unchecked' && !reply ? checkBeforeCall(scene, call) : undefined;
  if (wouldBe?.outcome === 'blocked') {
    answer.sentences.push(`The guard would have stopped it, because ${because(wouldBe.reasons)}.`);
  }
  answer.evidence.push({ label: 'The call', step: call });
  if (check.decision) answer.evidence.push({ label: "The guard's decision", step: check.decision });
  return call.text === '' ? { ...answer, missing: 'The arguments of this call were not captured.' } : answer;
}
