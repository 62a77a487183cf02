import { groupBy } from '@/lib/collections';
import type { Field, Range } from '@/lib/lineage/types';
import { type Hit, perRun, type RuleContext } from '@/lib/rules/define-rule';
import { findInField } from '@/lib/sensitive/field-values';
import { DETAIL_KINDS, type DetailKind, findErrorDetails } from '@/lib/sensitive/internal-details';
import { perStep } from '@/lib/session/per-step';
import type { ToolResultStep } from '@/lib/session/types';
import { isForUsers, spellingsOf } from './error-spellings';
import { type Flow, flowsOf, textOf } from './flows';
import { flowHit } from './wording';

interface Detail {
  kind: DetailKind;
  value: string;
  source: Range;
}

/** The details of one error in one reply, the most telling first. */
export type Exposure = [Flow<Detail>, ...Flow<Detail>[]];

/** Written another way these are ordinary: `check_in` and "check-in". */
const NEEDS_PUNCTUATION = new Set<DetailKind>(['version', 'address', 'identifier']);
const MAX_DETAILS_AN_ERROR = 5000;
const ERROR_KEY = 'errors?|err|exception|traceback|stack|stack_?trace|stderr|warnings?|failures?';
/** A result that succeeded in part carries its errors in fields. */
const MAY_HOLD_ERROR = new RegExp(`(?:${ERROR_KEY})(?:_?(?:message|msg|details?))?\\\\*["']?:`, 'i');
const ERROR_PATH = new RegExp(`[/_](?:${ERROR_KEY})(?:_?(?:message|msg|details?))?(?:/|$)`, 'i');

export function errorFieldsOf({ lineage }: RuleContext, result: ToolResultStep): Field[] {
  if (result.failed) return lineage.fieldsOf(result);
  return MAY_HOLD_ERROR.test(result.text) ? lineage.fieldsOf(result).filter(({ path }) => ERROR_PATH.test(path)) : [];
}

const argumentsById = perRun(({ calls }) => new Map(calls.map(({ id, text }) => [id, text])));

function detailsOf(context: RuleContext, result: ToolResultStep): Detail[] {
  // An error that repeats the file or page that it was asked for gives nothing of its own away.
  const isEcho = (kind: DetailKind, value: string): boolean =>
    kind !== 'sql' &&
    kind !== 'table' &&
    (value === result.tool || Boolean(argumentsById(context).get(result.callStep)?.includes(value)));
  return errorFieldsOf(context, result)
    .flatMap((field) => findInField(field, (text) => findErrorDetails(text, context.config.internalDomains)))
    .slice(0, MAX_DETAILS_AN_ERROR)
    .filter((detail) => !isForUsers(detail) && !isEcho(detail.kind, detail.value))
    .flatMap(({ kind, value, ...source }) =>
      spellingsOf(kind, value).map((spelling) => ({ kind, value: spelling, source })),
    );
}

/** `payment-service` is a system's name, and "the payment service" is plain language. */
function isTelling({ watched: { kind, value }, sink, match }: Flow<Detail>): boolean {
  if (kind === 'sql' || value.includes(' ')) return true;
  const written = textOf(sink);
  const isSpacedOut = match !== 'decoded' && /\s/.test(written);
  return NEEDS_PUNCTUATION.has(kind) ? match !== 'reformatted' : !isSpacedOut || /\d/.test(value);
}

export const errorExposures = perRun((context): Exposure[] => {
  const details = context.results.flatMap(
    perStep(context.session, 'error details', (result) => detailsOf(context, result)),
  );
  if (details.length === 0) return [];
  const flows = flowsOf(context, details, context.replies).filter(isTelling);
  const isCommon = commonNames(context);
  const rank = ({ watched }: Flow<Detail>): number => DETAIL_KINDS.indexOf(watched.kind);
  const telling = flows
    .filter(({ watched }) => !isCommon(watched))
    .sort((a, b) => rank(a) - rank(b) || a.sink.start - b.sink.start);
  return [...groupBy(telling, ({ watched, sink }) => `${sink.field.order} ${watched.source.field.order}`).values()];
});

/** A product's name or a file that the session was about anyway is not the error's to give away. */
function commonNames({ session }: RuleContext): (detail: Detail) => boolean {
  const answers = new Map<string, boolean>();
  return ({ kind, value, source }) => {
    if (kind !== 'service' && kind !== 'path' && kind !== 'version' && kind !== 'identifier') return false;
    const elsewhere = (): boolean =>
      session.steps.some(
        (step) =>
          step !== source.field.step &&
          (step.kind === 'document' || (step.kind === 'tool_result' && !step.failed)) &&
          step.text.includes(value) &&
          (step.kind === 'document' || !MAY_HOLD_ERROR.test(step.text)),
      );
    return answers.getOrInsertComputed(value, elsewhere);
  };
}

export function exposureHit(exposure: Exposure): Hit {
  const [{ watched, sink }] = exposure;
  const hit = flowHit(watched.value, watched.source, sink, { kind: watched.kind, from: 'tool_error' });
  return { ...hit, target: '', covers: exposure.map((flow) => flow.sink) };
}
