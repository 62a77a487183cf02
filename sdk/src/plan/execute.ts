import { PLAN_ATTRIBUTE } from '@/lib/dialects/headwater-sdk';
import { fieldsOf } from '@/lib/dialects/reading/values';
import type { PlannedTool } from '../tool';
import type { OpenTurn } from '../turn';
import type { Tool } from '../types';
import { argumentsPrompt, objectIn } from './prompts';
import type { AbstractStep, PlannerOptions, PlanOutcome, PlanResult } from './types';

/** Nothing, or wrappers around nothing, such as `{ orders: [], total: 0 }`. */
function isEmpty(data: unknown): boolean {
  if (typeof data !== 'object' || data === null) return data === null || String(data).trim() === '';
  const values = Object.values(data);
  const isList = values.some(Array.isArray);
  return values.every((value) => isEmpty(value) || (isList && (value === 0 || typeof value === 'boolean')));
}

/** Runs each step's tool under the guard, up to the first that fails or that reads nothing. */
export async function executePlan(
  { runtime: { recorder }, span: parent }: OpenTurn,
  { model, argumentsFor }: PlannerOptions,
  request: string,
  steps: AbstractStep[],
  tools: Tool[],
): Promise<PlanOutcome> {
  const results: PlanResult[] = [];
  const stopped = (message: string): PlanOutcome => ({ status: 'stopped', message, steps, results });

  async function writeArguments(step: AbstractStep, { name, parameters }: Tool['definition']): Promise<unknown> {
    if (argumentsFor) return (await argumentsFor({ request, step, tool: name, results })) ?? {};
    if (Object.keys(fieldsOf(fieldsOf(parameters).properties)).length === 0) return {};
    // The attribute tells the server that a model called below this span is outside the conversation.
    const span = recorder.start('plan arguments', parent);
    try {
      return objectIn(await recorder.within(span, () => model(argumentsPrompt(request, step, parameters, results))));
    } finally {
      recorder.end(span, { [PLAN_ATTRIBUTE]: 'null' });
    }
  }

  for (const [planStep, step] of steps.entries()) {
    const tool = tools[planStep] as Tool;
    const failure = `Sorry, I could not ${step.action} ${step.object}.`;
    const args = await writeArguments(step, tool.definition);
    if (args === undefined) return stopped(failure);
    const result = await (tool as PlannedTool)(args, { planStep });
    results.push({ step, tool: tool.definition.name, result });
    if (result.status === 'error') return stopped(failure);
    // A step that changes something often returns nothing.
    if (step.action === 'read' && isEmpty(result.external_data)) return stopped(`I found no ${step.object}.`);
  }
  return { status: 'done', message: '', steps, results };
}
