import { createLineage } from '@/lib/lineage/lineage';
import type { AgentPolicy } from '@/lib/policy/agent-policy';
import { checkSession, type StepVerdict } from '@/lib/policy/guard/check-session';
import type { RulesConfig } from '@/lib/rules/config';
import { createMasker, type Masked } from '@/lib/sensitive/mask';
import type { ToolRef } from '@/lib/tools/types';
import { sessionPath, withQuery } from '@/lib/views/paths';
import type { LoadedIncident } from '../load-incident';
import { honestSessions } from './honest-sessions';
import { describeVerdict } from './stop';

const MOST_EXAMPLES = 5;

interface Counts {
  stopped: number;
  /** Calls that wait for a person. */
  asked: number;
  /** Results that lose something or get a warning. */
  cleaned: number;
}

/** What the guard would have done to the tool's honest recent calls. */
export interface SideEffects extends Counts {
  sessions: number;
  calls: number;
  /** The same counts under the policy that is saved now. */
  saved: Counts;
  /** Stopped calls, and results that only the edited policy changes. */
  examples: { sentence: Masked; time: Date; href: string }[];
}

interface Trial {
  saved: RulesConfig;
  edited: RulesConfig;
  definitions: AgentPolicy['definitions'];
}

function count(counts: Counts, verdicts: StepVerdict[]): void {
  for (const { stage, outcome } of verdicts) {
    if (outcome === 'blocked') counts.stopped++;
    else if (outcome === 'asked') counts.asked++;
    else if (stage === 'result' && outcome === 'changed') counts.cleaned++;
  }
}

export async function sideEffectsOf(incident: LoadedIncident, ref: ToolRef, trial: Trial): Promise<SideEffects> {
  const { saved, edited, definitions } = trial;
  const none = { stopped: 0, asked: 0, cleaned: 0 };
  const effects: SideEffects = { ...none, sessions: 0, calls: 0, saved: { ...none }, examples: [] };
  for await (const { key, session } of honestSessions(incident, ref)) {
    const lineage = createLineage(session);
    const under = (config: RulesConfig): StepVerdict[] =>
      checkSession(session, lineage, config, definitions).filter(
        ({ step }) => 'tool' in step && step.tool === ref.tool,
      );
    const [before, after] = [under(saved), under(edited)];
    effects.sessions++;
    effects.calls += after.filter(({ stage }) => stage === 'call').length;
    count(effects.saved, before);
    count(effects, after);
    const example =
      after.find(({ outcome }) => outcome === 'blocked') ??
      after.find(({ outcome }, at) => outcome === 'changed' && before[at]?.outcome === 'allowed');
    if (!example || effects.examples.length >= MOST_EXAMPLES) continue;
    effects.examples.push({
      sentence: createMasker(session, saved)(describeVerdict(example)),
      time: new Date(example.step.time),
      href: withQuery(sessionPath(incident.access.project.slug, key), { at: example.step.id }),
    });
  }
  return effects;
}
