import { STEP_IDS, type StepId } from '../names';
import { context } from './context';
import { description } from './description';
import { dispatch } from './dispatch';
import { returnPath } from './return-path';
import { rootCause, type SuggestedCause, suggestCauses } from './root-cause';
import { symptom } from './symptom';
import type { Answer, Scene } from './types';

export interface Replay {
  steps: (Answer & { id: StepId })[];
  causes: SuggestedCause[];
}

/** These read the conversation, and would otherwise take its absence for an all-clear. */
const NEED_A_SESSION: StepId[] = ['context', 'dispatch', 'return-path'];
const NO_SESSION: Answer = {
  sentences: [],
  missing: 'The incident has no session whose content is stored. Link one to answer this.',
  evidence: [],
};

export function replay(scene: Scene): Replay {
  const causes = suggestCauses(scene);
  const answers: Record<StepId, (scene: Scene) => Answer> = {
    symptom,
    context,
    description,
    dispatch,
    'return-path': returnPath,
    'root-cause': () => rootCause(causes),
  };
  const isBlind = (id: StepId): boolean =>
    scene.session.steps.length === 0 && (!scene.lead || NEED_A_SESSION.includes(id));
  return { steps: STEP_IDS.map((id) => ({ id, ...(isBlind(id) ? NO_SESSION : answers[id](scene)) })), causes };
}
