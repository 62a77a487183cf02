import { inspect } from 'node:util';
import { checkAfterCall } from '@/lib/policy/guard/after-call';
import { plainError } from '@/lib/policy/guard/errors';
import { distinctReasons, reason } from '@/lib/policy/guard/reasons';
import type { Envelope, Verdict } from '@/lib/policy/guard/types';
import type { RulesConfig } from '@/lib/rules/config';
import { mapStrings } from '@/lib/sensitive/redact-session';
import { readsAsFailure } from '@/lib/session/failure';
import type { ToolCallStep } from '@/lib/session/types';
import { scrub } from '../record/scrub';
import type { Scope } from '../scope';
import type { ToolOptions } from '../types';
import { applyEdits } from './apply-edits';
import { REMOVED, ToolError } from './envelope';

const EVIDENCE = ['raw-error', 'stack-trace', 'instruction'];

export type Outcome = { value: unknown } | { error: unknown };

export interface Judged extends Verdict {
  envelope: Envelope;
  /** The error, or the result with its stack trace or its instructions, that goes to the trace alone. */
  withheld?: string;
}

export function textOf(value: unknown): string {
  if (typeof value === 'string') return value;
  return JSON.stringify(value ?? null, (_, item) => (typeof item === 'bigint' ? String(item) : item)) ?? 'null';
}

/** As a framework would show it to the model. */
export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : typeof error === 'string' ? error : inspect(error);

/** The envelope of a guard that only observes. */
export function untouched(outcome: Outcome): Envelope {
  if ('value' in outcome) return { status: 'success', external_data: outcome.value ?? null };
  const message = messageOf(outcome.error);
  return { ...plainError(message), message };
}

/** A result enters the prompt, where no secret field may go. */
function withoutSecrets(scope: Scope, text: string): string {
  return scope.findSecrets ? scrub(text, scope.findSecrets, () => REMOVED) : text;
}

export function judgeResult(
  scope: Scope,
  config: RulesConfig,
  call: ToolCallStep,
  outcome: Outcome,
  { output, keep }: ToolOptions,
): Judged {
  if ('error' in outcome && outcome.error instanceof ToolError) {
    const { code, message, cause } = outcome.error;
    const envelope = { status: 'error', code, message: withoutSecrets(scope, message) } as const;
    return { outcome: 'allowed', reasons: [], envelope, withheld: cause === undefined ? undefined : inspect(cause) };
  }
  let value = 'error' in outcome ? messageOf(outcome.error) : outcome.value;
  let raw = textOf(value);
  const failed = 'error' in outcome || readsAsFailure(raw);
  const withheld = 'error' in outcome && outcome.error instanceof Error ? inspect(outcome.error) : raw;
  if (output && !failed) {
    const { data, error } = output.safeParse(value);
    if (error) {
      const reasons = distinctReasons(error.issues.map(({ path }) => reason('schema', ['', ...path].join('/'))));
      const message = 'The tool answered with data that cannot be used.';
      return { outcome: 'changed', reasons, envelope: { status: 'error', code: 'invalid_result', message }, withheld };
    }
    [value, raw] = [data, textOf(data)];
  }

  // A tool that changes something often returns nothing, and that is no faulty value.
  if (value === undefined || value === null) return { outcome: 'allowed', reasons: [], envelope: untouched({ value }) };

  const { conversation } = scope;
  const text = withoutSecrets(scope, raw);
  return conversation.suppose({ kind: 'tool_result', tool: call.tool, callStep: call.id, failed, text }, (step) => {
    const context = conversation.context(config);
    const { withholdsError, edits, caveats, ...verdict } = checkAfterCall(context, step, keep);
    if (withholdsError) return { ...verdict, envelope: plainError(raw), withheld };
    const isText = typeof value === 'string';
    const judged: Verdict =
      text === raw ? verdict : { outcome: 'changed', reasons: [...verdict.reasons, reason('context-over-trust')] };
    // What was checked is passed on, and not an object whose JSON may leave something out.
    const data =
      edits.size > 0
        ? mapStrings(applyEdits(step.text, isText, context.lineage.fieldsOf(step), edits), (part) =>
            conversation.restore(part),
          )
        : isText
          ? text
          : JSON.parse(text);
    const isEvidence = verdict.reasons.some(({ check }) => EVIDENCE.includes(check));
    const kept = { ...judged, withheld: isEvidence ? raw : undefined };
    if (failed) return { ...kept, envelope: { ...plainError(raw), message: textOf(data) } };
    if (caveats.length === 0) return { ...kept, envelope: { status: 'success', external_data: data } };
    return { ...kept, envelope: { status: 'partial', caveat: caveats.join(' '), external_data: data } };
  });
}
