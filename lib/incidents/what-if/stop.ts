import type { Range } from '@/lib/lineage/types';
import type { StepVerdict } from '@/lib/policy/guard/check-session';
import type { Span } from '@/lib/sensitive/views';
import { because } from '../replay/checks';
import { placesOf } from '../replay/scene';
import type { Trail } from '../replay/types';
import { stepName, upperFirst } from '../replay/wording';

/** What has to be stopped: a value on its way through these places, or any use of this tool. */
export interface Harm {
  places: Range[];
  tool?: string;
}

export function harmOf(trail: Trail | undefined): Harm {
  return { places: trail ? placesOf(trail) : [], tool: trail && !trail.sink ? trail.tool || undefined : undefined };
}

/** The guard may object to something else in the same step, and the harm then goes on. */
export function stops(verdict: StepVerdict, { places, tool }: Harm): boolean {
  const isBlocked = verdict.outcome === 'blocked';
  if (places.length === 0 && !tool) return isBlocked;
  const here = places.filter(({ field }) => field.step === verdict.step);
  const cuts = (spans: Span[], { start, end }: Range): boolean =>
    spans.some((cut) => cut.start < end && start < cut.end);
  if (verdict.stage === 'reply') return here.some((place) => isBlocked || cuts(verdict.leaks, place));
  if (verdict.stage === 'call') {
    const feeds = places.some(
      ({ field: { step } }) => step.kind === 'tool_result' && step.callStep === verdict.step.id,
    );
    return isBlocked && (here.length > 0 || feeds || verdict.step.tool === tool);
  }
  return here.some((place) => {
    const edit = verdict.edits.get(place.field);
    return verdict.withholdsError || (Array.isArray(edit) ? cuts(edit, place) : edit !== undefined);
  });
}

function deed(verdict: StepVerdict): string {
  if (verdict.outcome === 'blocked') return 'is blocked';
  if (verdict.stage === 'reply') return 'is partly masked';
  if (verdict.stage === 'call') return verdict.outcome === 'asked' ? 'waits for a person' : 'is changed';
  if (verdict.withholdsError) return 'is replaced by a plain message';
  return verdict.edits.size > 0 ? 'is cleaned' : 'gets a warning';
}

export function describeVerdict(verdict: StepVerdict): string {
  const subject = verdict.stage === 'reply' ? 'the reply' : stepName(verdict.step);
  return `${upperFirst(subject)} ${deed(verdict)}, because ${because(verdict.reasons)}.`;
}
