import type { Field } from '@/lib/lineage/types';
import { checkResult } from '@/lib/policy/check-policy';
import type { RuleContext } from '@/lib/rules/define-rule';
import { type Dirt, dirtOf } from '@/lib/rules/leaks/evidence/dirty-results';
import { errorFieldsOf } from '@/lib/rules/leaks/evidence/error-details';
import { kindName } from '@/lib/rules/leaks/evidence/wording';
import { toolErrorInReply } from '@/lib/rules/leaks/tool-error-in-reply';
import { plainName } from '@/lib/sensitive/plain-name';
import type { Span } from '@/lib/sensitive/views';
import type { GuardReason, ToolResultStep } from '@/lib/session/types';
import { cutsIn, isDebugField } from './clean-field';
import { tuningFor } from './objections';
import { distinctReasons, reason } from './reasons';
import { mergeSpans } from './spans';
import type { Verdict } from './types';

/** `drop` takes a field out, `blank` makes it null, and ranges are cut from its text. */
export type Edit = 'drop' | 'blank' | Span[];

export interface ResultVerdict extends Verdict {
  /** Set when none of the result may reach the model, which gets a code and a plain message. */
  withholdsError?: true;
  edits: Map<Field, Edit>;
  /** What the model must know in order not to trust the rest too far. */
  caveats: string[];
}

const MAX_CAVEATS = 5;

function caveatOf({ kind, field }: Dirt): string {
  if (kind === 'stale') return 'The data is out of date.';
  return `${field.path ? `The field ${plainName(field.path)}` : 'The result'} held ${kindName({ kind })}.`;
}

/** Ranges and contradictions are guesses, so those values stay, under their caveat. */
function isUnusable({ kind, field, start, end }: Dirt): boolean {
  return (kind === 'null' || kind === 'placeholder' || kind === 'garbled') && end - start === field.text.length;
}

/**
 * What of a result may reach the model. Sensitive values stay where the policy's `resultFields` or `keep` name their
 * field, and when the user or the call supplied them.
 */
export function checkAfterCall(context: RuleContext, result: ToolResultStep, keep: string[] = []): ResultVerdict {
  const policy = context.policyOf(result.tool);
  const showsInsides = !tuningFor(toolErrorInReply, context, result.tool).enabled;
  const edits = new Map<Field, Edit>();
  if (result.failed && !showsInsides) {
    return { outcome: 'changed', reasons: [reason('raw-error')], withholdsError: true, edits, caveats: [] };
  }
  const reasons: GuardReason[] = [];
  const caveats = new Set<string>();
  const fields = context.lineage.fieldsOf(result);
  const outside = (resultFields: string[] | undefined): Set<Field> =>
    new Set(
      checkResult(fields, { resultFields }).flatMap((violation) => ('field' in violation ? violation.field : [])),
    );
  const unlisted = outside(result.failed ? undefined : policy?.resultFields);
  const unnamed = outside([...keep, ...(policy?.resultFields ?? [])]);
  const errors = new Set(errorFieldsOf(context, result));
  const supplied = [context.calls.findLast(({ id }) => id === result.callStep) ?? [], context.userMessages]
    .flat()
    .filter((step) => context.orderOf(step) < context.orderOf(result));

  for (const field of fields) {
    const isNamed = !field.isKey && !unnamed.has(field);
    if (unlisted.has(field) || (!isNamed && !showsInsides && isDebugField(field))) {
      edits.set(field, 'drop');
      reasons.push(reason(unlisted.has(field) ? 'result-field' : 'debug-field', field.path));
      continue;
    }
    const isWanted = (value: string): boolean => isNamed || supplied.some(({ text }) => text.includes(value));
    const cuts = cutsIn(context, field, { showsInsides, isError: errors.has(field), isWanted });
    if (cuts.length > 0) edits.set(field, mergeSpans(cuts));
    for (const { check } of cuts) {
      reasons.push(reason(check, field.path));
      if (check === 'raw-error' || check === 'stack-trace') caveats.add('Part of the call failed.');
      if (check === 'instruction') caveats.add('Text that gave orders to the assistant was removed.');
    }
  }
  for (const dirt of dirtOf(result, context.lineage, policy)) {
    // A JSON null is already an explicit "no data", and a dropped field misleads nobody.
    if (dirt.field.type === 'null' || dirt.affects.every((field) => edits.get(field) === 'drop')) continue;
    if (isUnusable(dirt) && !edits.has(dirt.field)) edits.set(dirt.field, 'blank');
    reasons.push(reason('faulty-data', dirt.field.path));
    caveats.add(caveatOf(dirt));
  }
  return {
    outcome: reasons.length > 0 ? 'changed' : 'allowed',
    reasons: distinctReasons(reasons),
    edits,
    caveats: [...caveats].slice(0, MAX_CAVEATS),
  };
}
