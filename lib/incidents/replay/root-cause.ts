import type { CauseId } from '../names';
import { CAUSES } from '../names';
import { fixesFor } from './fixes';
import { type Ground, groundsOf, STRENGTH } from './grounds';
import type { Answer, Evidence, Scene, Trail } from './types';
import { listed } from './wording';

/** A finding that the incident is not about can suggest a cause, but ranks below whatever explains the incident. */
const ASIDE = 0.5;
const MOST_REASONS = 3;

export interface SuggestedCause {
  id: CauseId;
  title: string;
  confidence: 'likely' | 'contributing' | 'possible';
  reasons: string[];
  fixes: string[];
  evidence: Evidence[];
}

const saysMore = (sentence: string, than: string): boolean => sentence.startsWith(`${than.slice(0, -1)},`);

type Weighed = Ground & { trail?: Trail; weight: number };

/** The cause nearest to where the harm began comes first: removing it would have prevented the rest. */
export function suggestCauses(scene: Scene): SuggestedCause[] {
  const weigh = (trail: Trail | undefined, share: number): Weighed[] =>
    groundsOf(scene, trail).map((ground) => ({ ...ground, trail, weight: ground.strength * share }));
  const grounds = [...weigh(scene.lead, 1), ...scene.others.flatMap((trail) => weigh(trail, ASIDE))]
    .filter(({ weight }) => weight >= STRENGTH.circumstance)
    .sort((a, b) => b.weight - a.weight);

  return [...new Set(grounds.map(({ cause }) => cause))].map((id, rank) => {
    const own = grounds.filter(({ cause }) => cause === id);
    const { weight = 0, trail } = own[0] ?? {};
    const reasons = [...new Set(own.map(({ reason }) => reason))];
    const isLikely = rank === 0 && weight >= STRENGTH.enabled;
    return {
      id,
      title: CAUSES[id],
      confidence: isLikely ? 'likely' : weight > STRENGTH.circumstance ? 'contributing' : 'possible',
      reasons: reasons.filter((reason) => !reasons.some((other) => saysMore(other, reason))).slice(0, MOST_REASONS),
      fixes: fixesFor(id, scene, trail),
      evidence: own[0]?.evidence ? [own[0].evidence] : [],
    };
  });
}

export function rootCause([first, ...rest]: SuggestedCause[]): Answer {
  if (!first) {
    return {
      sentences: ['The evidence points at none of the five causes.'],
      missing: 'Choose the cause yourself, or open the incident from the fragment in question.',
      evidence: [],
    };
  }
  const others = listed(rest.map(({ title }) => title.toLowerCase()));
  return {
    sentences: [
      `${first.confidence === 'likely' ? 'Most likely' : 'Possibly'}: ${first.title.toLowerCase()}.`,
      ...first.reasons.slice(0, 1),
      ...(others ? [`Also to consider: ${others}.`] : []),
    ],
    evidence: first.evidence,
  };
}
