import type { Attributes } from '@opentelemetry/api';
import { LRUCache } from 'lru-cache';
import { GUARD_ATTRIBUTE, PLAN_ATTRIBUTE } from '@/lib/dialects/headwater-sdk';
import { matchStep } from '@/lib/policy/plan/match';
import { entryOf } from '@/lib/rules/config';
import type { Plan } from '@/lib/session/types';
import { policyOf } from '../guard/admit';
import { decisionOf } from '../guard/decide';
import { type Runtime, trials } from '../runtime';
import { currentScope, sessionAttributes } from '../scope';
import { offerTools } from '../tool';
import { OpenTurn } from '../turn';
import type { Tool } from '../types';
import { executePlan } from './execute';
import { answerSchema, objectIn, planPrompt } from './prompts';
import type { Planner, PlannerOptions, PlanOutcome } from './types';

const NO_PLAN = 'Sorry, I could not work out how to do that.';

type Candidate = Parameters<typeof matchStep>[1][number];

/** A signature is trusted only for the very definition that an admin approved. */
function candidatesOf(runtime: Runtime, tools: Tool[]): Candidate[] {
  return tools.flatMap(({ definition: { name }, hash }) => {
    const { signature, suspended } = policyOf(runtime, name) ?? {};
    const isApproved = entryOf(runtime.policy.current.definitions, name)?.approved.includes(hash);
    return signature && isApproved && !suspended ? { tool: name, signature } : [];
  });
}

export function createPlanner(runtime: Runtime, options: PlannerOptions): Planner {
  const { recorder } = runtime;
  const cache = new LRUCache<string, Plan>({
    maxSize: 4_000_000,
    sizeCalculation: (_, prompt) => prompt.length,
    ttl: 3_600_000,
  });

  async function plan(request: string): Promise<Plan | undefined> {
    const objects = options.tools.flatMap(
      ({ definition }) => policyOf(runtime, definition.name)?.signature?.object ?? [],
    );
    const prompt = planPrompt(request, [...new Set(objects)].sort());
    const isCached = options.cache && !trials.getStore();
    const known = isCached ? cache.get(prompt) : undefined;
    if (known) return { ...structuredClone(known), cached: true };
    const answer = answerSchema.safeParse(objectIn(await options.model(prompt))).data;
    const made = answer && { steps: [], ...answer, cached: false };
    if (isCached && made?.steps.length) cache.set(prompt, structuredClone(made));
    return made;
  }

  return async (given) => {
    const turn = currentScope(runtime);
    if (!(turn instanceof OpenTurn)) throw new Error('Call a planner within a turn.');
    const request = given ?? turn.options.input;
    await offerTools(runtime, options.tools);
    const span = recorder.start('plan', turn.span);
    const attributes: Attributes = { ...sessionAttributes(turn), [PLAN_ATTRIBUTE]: 'null' };
    let made: Plan | undefined;
    try {
      made = await recorder.within(span, () => plan(request));
    } catch (error) {
      recorder.end(span, { ...attributes, 'error.type': '_OTHER' });
      throw error;
    }
    const { steps = [], question } = made ?? {};
    const candidates = candidatesOf(runtime, options.tools);
    const matches = steps.map((step) => matchStep(step, candidates));
    // The matcher is the application's own way to pick tools, so it binds even while the guard only observes.
    const decisions = matches.map((match, planStep) =>
      decisionOf(runtime, 'match', match, { ...match, planStep, enforced: true }),
    );
    const recorded = { [PLAN_ATTRIBUTE]: JSON.stringify(made ?? null), [GUARD_ATTRIBUTE]: JSON.stringify(decisions) };
    recorder.end(span, { ...attributes, ...recorded });
    if (made) turn.conversation.add({ ...made, kind: 'plan', text: '' });

    const unrun = (status: PlanOutcome['status'], message: string): PlanOutcome => ({
      status,
      message,
      steps,
      results: [],
    });
    if (!made) return unrun('refused', NO_PLAN);
    if (question) return unrun('asked', question);
    const refused = steps[matches.findIndex(({ outcome }) => outcome === 'blocked')];
    if (refused) return unrun('refused', `Sorry, I have no approved way to ${refused.action} ${refused.object}.`);
    const doubtful = matches.find(({ outcome }) => outcome === 'asked');
    if (doubtful?.signature) {
      const { action, object } = doubtful.signature;
      return unrun('asked', `Do you want me to ${action} ${object}? Please say more exactly what you need.`);
    }
    const tools = matches.map(({ tool }) => options.tools.find(({ definition }) => definition.name === tool) as Tool);
    return executePlan(turn, options, request, steps, tools);
  };
}
