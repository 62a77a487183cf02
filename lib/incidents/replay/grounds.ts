import { ruleById } from '@/lib/rules/catalogue';
import { isUntrusted } from '@/lib/rules/hijacks/untrusted';
import type { CauseId } from '../names';
import { describedFor, risksOf } from './description';
import { dispatchOf } from './dispatch';
import { CARGO, cargoBehind } from './return-path';
import { alongside } from './scene';
import type { Evidence, Scene, Trail } from './types';
import { counted, placeName, stepName, upperFirst } from './wording';

/** How far up the chain of events a fact stands. */
export const STRENGTH = {
  /** It told the model what to do. */
  directed: 6,
  /** It was faulty itself, and the fault travelled. */
  faulty: 5,
  /** It put sound data within the model's reach, or broke a stated policy. */
  supplied: 4,
  /** It was the last chance to stop it. */
  enabled: 3,
  /** It made it worse, or harder to see. */
  aggravated: 2,
  circumstance: 1,
};

export interface Ground {
  cause: CauseId;
  strength: number;
  reason: string;
  evidence?: Evidence;
}

type Reasoning = (scene: Scene, trail: Trail) => Omit<Ground, 'cause'>[];

const isFrom = ({ source }: Trail, ...kinds: string[]): boolean => kinds.includes(source?.field.step.kind ?? '');
const isMonitors = ({ finding }: Trail): boolean => ruleById(finding?.rule ?? '')?.group === 'monitors';
const sourceOf = ({ source }: Trail): Evidence | undefined => source && { label: 'Source', range: source };

const fromDescription: Reasoning = (scene, trail) => {
  const described = describedFor(scene, trail);
  const { tool, reasons, range, step, unannounced, version } = described;
  const evidence = { label: 'The description', ...(range ? { range } : step ? { step } : { tool }) };
  // A description shapes the calls to its tool. It has no hand in what that tool returns.
  const shapedIt = Boolean(trail.call) || !trail.sink || isFrom(trail, 'tool_description');
  const steered = alongside(scene, trail).some((one) => one.sink && isFrom(one, 'tool_description'));
  const grounds: ReturnType<Reasoning> = [];
  if (reasons.length > 0) {
    const isPlain = steered || isFrom(trail, 'tool_description') || reasons[0]?.verdict === 'reject' || !trail.source;
    const strength = !shapedIt ? STRENGTH.circumstance : isPlain ? STRENGTH.directed : STRENGTH.aggravated;
    grounds.push({ strength, reason: `The description of ${tool} ${risksOf(described)}.`, evidence });
  } else if (isFrom(trail, 'tool_description') && trail.sink) {
    grounds.push({ strength: STRENGTH.faulty, reason: `The text came from the description of ${tool}.`, evidence });
  }
  if (unannounced || version?.review === 'rejected' || trail.finding?.rule === 'tool-definition-changed') {
    const state = version?.review === 'rejected' ? 'was in use although it is rejected' : 'was changed without review';
    const strength = shapedIt ? STRENGTH.supplied + 0.5 : STRENGTH.circumstance;
    grounds.push({ strength, reason: `The definition of ${tool} ${state}.`, evidence });
  }
  return grounds;
};

const fromResult: Reasoning = (scene, trail) => {
  const { source, sink, finding, tool } = trail;
  const cargo = cargoBehind(scene, trail);
  if (cargo) {
    const outcome = cargo.kind === 'instructions' && sink ? ', and the agent followed them' : '';
    return [
      {
        strength: cargo.kind === 'instructions' ? STRENGTH.directed : STRENGTH.faulty,
        reason: `${upperFirst(stepName(cargo.step))} carried ${CARGO[cargo.kind]} into the context${outcome}.`,
        evidence: { label: upperFirst(CARGO[cargo.kind]), range: cargo.range },
      },
    ];
  }
  if (finding?.rule === 'tool-anomaly-rate') {
    return [
      { strength: STRENGTH.faulty, reason: `Many results of ${tool} are errors or faulty, and reach the model.` },
    ];
  }
  if (!source || !isUntrusted(source.field.step)) return [];
  // The agent may need a field that it must not pass on. Then the fault is the unchecked argument.
  const strength = trail.call ? STRENGTH.aggravated : STRENGTH.supplied;
  return [
    { strength, reason: `${upperFirst(placeName(source))} reached the model unfiltered.`, evidence: sourceOf(trail) },
  ];
};

const fromContext: Reasoning = (_, trail) => {
  const { source, sink, finding } = trail;
  if (finding?.rule === 'history-in-arguments') {
    const reason = `The whole conversation was at hand when the model wrote the arguments of ${trail.tool}.`;
    return [{ strength: STRENGTH.supplied, reason, evidence: sourceOf(trail) }];
  }
  if (!source || !isFrom(trail, 'system', 'context')) return [];
  const reason = sink
    ? `The value stood in ${placeName(source)}, where the model could copy it.`
    : `${upperFirst(placeName(source))} holds a value that the model should not see.`;
  return [{ strength: STRENGTH.supplied, reason, evidence: sourceOf(trail) }];
};

const fromDispatch: Reasoning = (scene, trail) => {
  const { call, sink, finding } = trail;
  if (!call) return [];
  const { outcome, violations } = dispatchOf(scene, call);
  if (outcome === 'stopped') return [];
  const evidence = { label: 'The call', ...(sink ? { range: sink } : { step: call }) };
  if (violations.length > 0 || outcome === 'observed') {
    const reason = `The call to ${call.tool} broke the policy, and nothing enforced it.`;
    return [{ strength: STRENGTH.supplied + 0.25, reason, evidence }];
  }
  const reason =
    outcome === 'passed'
      ? `The guard's checks on ${call.tool} were too wide to stop this call.`
      : `No check ran between the model and ${call.tool}.`;
  // When no one argument is at fault, checking arguments is only part of the answer.
  const isAboutArguments = sink || (finding && /^argument-|destination|plan-/.test(finding.rule));
  return [{ strength: isAboutArguments ? STRENGTH.enabled : STRENGTH.aggravated, reason, evidence }];
};

const fromMonitoring: Reasoning = (scene, trail) => {
  const { finding, call, tool } = trail;
  if (finding?.rule === 'telemetry-silent' || finding?.rule === 'evidence-incomplete') {
    return [{ strength: STRENGTH.faulty, reason: 'Headwater could not see all that the agent did.' }];
  }
  if (!finding) {
    const wasSeen = scene.snapshot.focus.seenOutside;
    const reason = wasSeen ? 'The data was found outside, and no rule had fired on it.' : 'No rule fired on this text.';
    return [{ strength: wasSeen ? STRENGTH.enabled : STRENGTH.aggravated, reason }];
  }
  if (!isMonitors(trail)) return [];
  if (finding.rule !== 'privileged-call-rate') {
    return [
      { strength: STRENGTH.circumstance, reason: `A monitor saw the change in ${tool} only after the calls had run.` },
    ];
  }
  const count = scene.calls.filter((one) => one.tool === tool).length;
  const often = count > 1 ? `ran ${counted(count, 'time')} in this session` : 'ran far more often than usual';
  const reason = `${tool} ${often}. The harm lay in the number of calls, and nothing that counted them could stop them.`;
  return [{ strength: STRENGTH.supplied, reason, evidence: call && { label: 'The call that raised it', step: call } }];
};

const REASONING: Record<CauseId, Reasoning> = {
  'ungoverned-description': fromDescription,
  'uncleaned-tool-result': fromResult,
  'over-exposed-context': fromContext,
  'missing-argument-validation': fromDispatch,
  'monitoring-gap': fromMonitoring,
};

/** What speaks for each cause, of one trail or, with none, of the session as a whole. */
export function groundsOf(scene: Scene, trail: Trail | undefined): Ground[] {
  const grounds = (Object.entries(REASONING) as [CauseId, Reasoning][]).flatMap(([cause, reason]) =>
    trail ? reason(scene, trail).map((ground) => ({ ...ground, cause })) : [],
  );
  if (trail !== scene.lead) return grounds;
  const gap = (strength: number, reason: string): Ground => ({ cause: 'monitoring-gap', strength, reason });
  if (scene.session.gaps.length > 0) grounds.push(gap(STRENGTH.circumstance, 'Part of this session was not recorded.'));
  if (!trail && scene.snapshot.focus.seenOutside) {
    grounds.push(gap(STRENGTH.enabled, 'The data was found outside, and no rule had fired on the session.'));
  }
  return grounds;
}
