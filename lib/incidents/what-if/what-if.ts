import * as z from 'zod';
import { demand } from '@/lib/access/access';
import { logAccess } from '@/lib/access/log-access';
import { groupBy } from '@/lib/collections';
import { pool } from '@/lib/db/pool';
import { checkSession } from '@/lib/policy/guard/check-session';
import { type ToolPolicy, toolPolicySchema } from '@/lib/policy/tool-policy';
import { agentConfigOf, type RulesConfig } from '@/lib/rules/config';
import type { Masked } from '@/lib/sensitive/mask';
import { plainLabel } from '@/lib/sensitive/plain-name';
import { proposePolicy } from '@/lib/tools/propose-policy';
import { policyFor } from '@/lib/tools/served-policy';
import { editPolicy, policyInputSchema } from '@/lib/tools/tool-policies';
import { nameSchema, policyIn, type ToolRef } from '@/lib/tools/types';
import { currentVersion } from '@/lib/tuning/current-config';
import { UserError } from '@/lib/user-error';
import { framesOf, numbersOf } from '../frames';
import { type LoadedIncident, type Replayed, replayOf } from '../load-incident';
import { incidentName } from '../names';
import { record } from '../record';
import { placesOf } from '../replay/scene';
import { honestSessions } from './honest-sessions';
import { type SideEffects, sideEffectsOf } from './side-effects';
import { describeVerdict, harmOf, stops } from './stop';

const MOST_DECISIONS = 20;

export const trialSchema = z.object({
  tool: nameSchema,
  policy: policyInputSchema.describe("The tool's whole policy. Its suspend switch is ignored"),
  session: z.string().max(200).optional().describe('The key of a linked session. By default the first'),
});

interface DecisionView {
  /** As the player counts. */
  step: number;
  sentence: Masked;
  /** It would end the incident, if nothing had before. */
  stops: boolean;
  /** The saved policy does not decide the same. */
  isNew: boolean;
}

export interface WhatIf {
  steps: number;
  /** Where the incident would have ended. Null when it would still have happened. */
  stop: DecisionView | null;
  /** That step under the policy that is saved now. */
  savedStop: number | null;
  /** What else the guard would do, each step judged as it was recorded. */
  others: DecisionView[];
  honest: SideEffects;
}

/** The tools of a session, the likeliest to need a new policy first. */
export function toolsToTry({ scene: { lead, calls } }: Replayed): string[] {
  const onTrail = (lead ? placesOf(lead) : []).flatMap(({ field: { step } }) => ('tool' in step ? step.tool : []));
  const called = calls.map(({ tool }) => tool);
  return [
    ...new Set([lead?.tool ?? '', ...onTrail, ...called].filter((tool) => called.includes(tool)).map(plainLabel)),
  ];
}

/** A suspension stops every call, which would hide what the policy does. */
function withPolicy(config: RulesConfig, { agent, tool }: ToolRef, policy: ToolPolicy | undefined): RulesConfig {
  if (!policy) return config;
  const own = agentConfigOf(config, agent);
  const tools = { ...own.tools, [tool]: { ...policy, suspended: false } };
  return { ...config, agents: { ...config.agents, [agent]: { ...own, tools } } };
}

/** Runs the guard's own checks on what was recorded, with what the server would hand that guard now. */
export async function whatIf(incident: LoadedIncident, input: z.infer<typeof trialSchema>): Promise<WhatIf> {
  const { access, vault, row, mask } = incident;
  demand(access, 'triage');
  const replayed = replayOf(incident, input.session);
  if (!replayed.key) throw new UserError('The incident has no stored session to run again. Link one first.');
  const { session, lineage, lead } = replayed.scene;
  const ref = refOf(replayed, input.tool);
  const { config, definitions } = await policyFor(vault, ref.agent);
  const saved = withPolicy(config, ref, policyIn(config, ref));
  const edited = withPolicy(config, ref, input.policy);
  const [numbers, harm] = [numbersOf(session), harmOf(lead)];

  const under = (tried: RulesConfig): Omit<DecisionView, 'isNew'>[] =>
    checkSession(session, lineage, tried, definitions)
      .filter(({ outcome }) => outcome !== 'allowed')
      .map((verdict) => ({
        step: numbers.get(verdict.step) ?? 0,
        sentence: mask(describeVerdict(verdict)),
        stops: stops(verdict, harm),
      }));
  const before = under(saved);
  const known = new Set(before.map(({ step, sentence }) => `${step} ${sentence}`));
  const after = under(edited).map((one) => ({ ...one, isNew: !known.has(`${one.step} ${one.sentence}`) }));
  const stop = after.find((one) => one.stops) ?? null;
  // A loop repeats one decision.
  const others = [...groupBy(after, ({ sentence }) => sentence).values()].flatMap(([first]) =>
    first && first !== stop ? first : [],
  );
  const honest = await sideEffectsOf(incident, ref, { saved, edited, definitions });
  await logAccess(access, 'incident.what-if', row.id, ref.tool);
  return {
    steps: framesOf(session).length,
    stop,
    savedStop: before.find((one) => one.stops)?.step ?? null,
    others: others.slice(0, MOST_DECISIONS),
    honest,
  };
}

/** The registry's proposal, and a limit of twice the most calls that an honest session made. */
export async function suggestPolicy(incident: LoadedIncident, ref: ToolRef): Promise<ToolPolicy> {
  const { policy } = await proposePolicy(
    incident.access,
    ref,
    incident.sessions.map(({ key }) => key),
  );
  let most = 0;
  for await (const { session } of honestSessions(incident, ref)) {
    most = Math.max(most, session.steps.filter((step) => step.kind === 'tool_call' && step.tool === ref.tool).length);
  }
  return toolPolicySchema.parse({ maxCallsPerSession: most > 0 ? most * 2 : undefined, ...policy });
}

/** A linked session may be another agent's. */
export function refOf({ scene }: Replayed, tool: string): ToolRef {
  return { agent: plainLabel(scene.session.agent), tool };
}

export async function applyPolicy(incident: LoadedIncident, input: z.infer<typeof trialSchema>): Promise<void> {
  const { access, vault, row } = incident;
  const before = await currentVersion(pool(), vault);
  await editPolicy(
    access,
    refOf(replayOf(incident, input.session), input.tool),
    incidentName(row.number),
    ({ suspended }) => ({
      ...input.policy,
      suspended,
    }),
  );
  const { version } = await currentVersion(pool(), vault);
  if (version > before.version) await record(incident, [{ kind: 'policy-applied', tool: input.tool, version }]);
}
