import * as z from 'zod';
import { GUARD_ATTRIBUTE } from '@/lib/dialects/headwater-sdk';
import { isFields } from '@/lib/dialects/reading/values';
import { plainError } from '@/lib/policy/guard/errors';
import { reason } from '@/lib/policy/guard/reasons';
import type { Envelope } from '@/lib/policy/guard/types';
import { readsAsFailure } from '@/lib/session/failure';
import type { Decision, ToolDefinition } from '@/lib/session/types';
import { trials } from '../runtime';
import { type Scope, sessionAttributes } from '../scope';
import type { ToolSpec } from '../types';
import { admit, policyOf } from './admit';
import { checked, decisionOf, UNCHECKED } from './decide';
import { refusalOf, ToolError } from './envelope';
import { judgeResult, type Outcome, textOf, untouched } from './result';

export interface Call {
  spec: ToolSpec;
  definition: ToolDefinition;
  run(args: never): unknown;
  args: unknown;
  callId?: string;
  planStep?: number;
}

async function execute(scope: Scope, { spec: { parameters, fill }, run }: Call, given: unknown): Promise<Outcome> {
  try {
    let args = given;
    if (parameters instanceof z.ZodType) {
      const { data, error } = await parameters.safeParseAsync(given);
      if (error) throw new ToolError('invalid_input', z.prettifyError(error));
      args = data;
    }
    for (const [argument, name] of Object.entries(fill ?? {}))
      args = { ...(args as object), [argument]: scope.fields.find((field) => field.name === name)?.value };
    const trial = trials.getStore();
    return { value: await (trial ? trial.result(() => run(args as never)) : run(args as never)) };
  } catch (error) {
    return { error };
  }
}

/** Checks a call, runs it and cleans its result, as one `execute_tool` span. */
export async function guardCall(scope: Scope, call: Call): Promise<Envelope> {
  const { runtime, conversation } = scope;
  const { recorder, enforced } = runtime;
  const { spec, definition, planStep, callId } = call;
  const { name: tool, fill = {} } = spec;
  const span = recorder.start(`execute_tool ${tool}`, scope.span);

  const written = call.args ?? {};
  const overridden = isFields(written) ? Object.keys(fill).filter((key) => Object.hasOwn(written, key)) : [];
  const args =
    overridden.length > 0
      ? Object.fromEntries(Object.entries(written).filter(([key]) => !overridden.includes(key)))
      : written;
  const text = checked(runtime, () => textOf(args), undefined);
  const step = conversation.add({ kind: 'tool_call', tool, text: text ?? '' });
  const verdicts =
    text === undefined ? [UNCHECKED] : await admit(scope, step, { definition, filled: Object.values(fill), args });
  const last = verdicts.at(-1) ?? UNCHECKED;
  if (last.outcome === 'allowed' && overridden.length > 0)
    verdicts.splice(-1, 1, { outcome: 'changed', reasons: overridden.map((key) => reason('filled', `/${key}`)) });
  const { signature } = policyOf(runtime, tool) ?? {};
  const decisions = verdicts.map((verdict) => decisionOf(runtime, 'call', verdict, { tool, planStep, signature }));

  let envelope = refusalOf(last.reasons);
  // A tool must not run without an argument that code was to set, even while the guard only observes.
  if (last.outcome === 'blocked' && (enforced || last.reasons.some(({ check }) => check === 'unfilled'))) {
    const decision = decisions.at(-1) as Decision;
    decision.enforced = true;
    conversation.add({ ...decision, kind: 'guard', about: step.id });
  } else {
    const outcome = await recorder.within(span, () => execute(scope, call, args));
    const judged = checked(runtime, () => judgeResult(scope, runtime.policy.current.config, step, outcome, spec), {
      ...UNCHECKED,
      envelope: plainError(''),
    });
    decisions.push(decisionOf(runtime, 'result', judged, { tool, text: judged.withheld ?? '' }));
    envelope = enforced ? judged.envelope : untouched(outcome);
  }

  const error = envelope.status === 'error' ? envelope : undefined;
  const data = envelope.status === 'error' ? (enforced ? envelope : envelope.message) : envelope.external_data;
  const result = checked(runtime, () => textOf(data), '');
  const failed = Boolean(error) || (!enforced && readsAsFailure(result));
  conversation.add({ kind: 'tool_result', tool, callStep: step.id, failed, text: result });
  conversation.trim();
  recorder.end(span, {
    'gen_ai.operation.name': 'execute_tool',
    ...sessionAttributes(scope),
    'gen_ai.tool.name': tool,
    'gen_ai.tool.call.id': callId,
    'gen_ai.tool.call.arguments': text,
    'gen_ai.tool.call.result': result,
    'gen_ai.tool.definitions': JSON.stringify([{ type: 'function', ...definition }]),
    [GUARD_ATTRIBUTE]: JSON.stringify(decisions),
    'error.type': error?.code,
  });
  return envelope;
}
