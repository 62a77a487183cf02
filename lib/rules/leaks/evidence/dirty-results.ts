import { groupBy, perObject } from '@/lib/collections';
import type { Field, Lineage, Range } from '@/lib/lineage/types';
import type { ToolPolicy } from '@/lib/policy/tool-policy';
import { perRun, type RuleContext } from '@/lib/rules/define-rule';
import { perStep } from '@/lib/session/per-step';
import type { ToolResultStep } from '@/lib/session/types';
import { contradictionIn, MAY_CONFLICT, stalenessIn } from './dirty-records';
import { type DirtKind, faultOf, MAY_BE_FAULTY } from './dirty-values';
import { wholeOf } from './flows';
import { parentOf } from './pointers';

export interface Dirt extends Range {
  kind: DirtKind;
  /** The fields that cannot be relied on because of it. */
  affects: Field[];
}

export const DEFAULT_MAX_AGE_SECONDS = 86_400;
/** Enough to judge a result by, and it bounds the work on a table full of gaps. */
const MAX_DIRT = 200;
const METADATA = /\/_?(?:meta(?:data)?|cache|debug)$/;

/** The faulty values of a result that did not fail. A policy's ranges and freshness replace the built-in ones. */
export function dirtOf(
  result: ToolResultStep,
  lineage: Lineage,
  policy?: ToolPolicy,
  maxAgeSeconds = DEFAULT_MAX_AGE_SECONDS,
): Dirt[] {
  if (result.failed) return [];
  const dirt: Dirt[] = [];
  if (policy?.ranges || MAY_BE_FAULTY.test(result.text)) {
    for (const field of lineage.fieldsOf(result)) {
      const fault = faultOf(field, policy);
      if (fault) dirt.push({ ...fault, field, affects: [field] });
    }
  }
  if (policy?.maxAgeSeconds || MAY_CONFLICT.test(result.text)) {
    const fields = lineage.fieldsOf(result);
    for (const [path, record] of groupBy(fields, (field) => parentOf(field.path).replace(METADATA, ''))) {
      const conflict = contradictionIn(record, result.time);
      if (conflict) dirt.push({ kind: 'contradiction', ...wholeOf(conflict[0] as Field), affects: conflict });
      const sign =
        dirt.length < MAX_DIRT &&
        stalenessIn(record, result.time, policy?.maxAgeSeconds ?? maxAgeSeconds, Boolean(policy?.maxAgeSeconds));
      if (sign)
        dirt.push({
          kind: 'stale',
          ...wholeOf(sign),
          affects: fields.filter((field) => field !== sign && field.path.startsWith(`${path}/`)),
        });
    }
  }
  return dirt.slice(0, MAX_DIRT);
}

const readers = perRun(() => new Map<number, (result: ToolResultStep) => Dirt[]>());

/** `dirtOf`, read once for the rules and the rates. */
export function dirtIn(context: RuleContext, result: ToolResultStep, maxAgeSeconds = DEFAULT_MAX_AGE_SECONDS): Dirt[] {
  const { session, lineage, policyOf } = context;
  const read = (one: ToolResultStep): Dirt[] => dirtOf(one, lineage, policyOf(one.tool), maxAgeSeconds);
  const readOnce = readers(context).getOrInsertComputed(maxAgeSeconds, () =>
    perObject(perStep(session, `dirt ${maxAgeSeconds}`, read)),
  );
  return readOnce(result);
}

/** For rates. An optional field that is empty is normal, so gaps count only when they are half of the result. */
export function isDirtyResult(context: RuleContext, result: ToolResultStep): boolean {
  const dirt = dirtIn(context, result);
  if (dirt.some(({ kind, field }) => kind !== 'null' || field.type !== 'null')) return true;
  const gaps = dirt.filter(({ field }) => !/error|next|cursor/i.test(field.path));
  return gaps.length > 0 && gaps.length * 2 >= Math.min(context.lineage.fieldsOf(result).length, MAX_DIRT);
}
