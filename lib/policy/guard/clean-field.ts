import type { Field } from '@/lib/lineage/types';
import type { RuleContext } from '@/lib/rules/define-rule';
import { findPassages } from '@/lib/rules/hijacks/passages';
import { findInField, sensitiveValuesOf } from '@/lib/sensitive/field-values';
import { findErrorDetails, findInternalDetails } from '@/lib/sensitive/internal-details';
import type { Span } from '@/lib/sensitive/views';
import type { Check } from './reasons';

export interface Cut extends Span {
  check: Check;
}

/** Narrower than what the rules watch in a reply, since `duration_ms` or `_source` can be the very answer. */
const DEBUG_FIELD =
  /\/(?:_(?:trace|meta|internal|sql|cache)\w{0,30}|_?debug(?:[_A-Z]\w{0,30})?|(?:trace|span|shard)_?[iI]d|stack_?[tT]race|traceback|(?:is|from)_?[cC]ached?|cache_\w{2,20}|(?:latency|query_time)_ms)(?:\/|$)/;
const MAY_HOLD_FRAME = /\.\w{1,6}(?::\d|", line |:line )|Traceback/;

export const isDebugField = ({ path }: Field): boolean => DEBUG_FIELD.test(path);

/** From the first frame's line to the last one's. A lone frame in prose is a reference to a line of code. */
function stackTraceIn({ text }: Field): Span[] {
  if (!MAY_HOLD_FRAME.test(text)) return [];
  const frames = findInternalDetails(text, [])
    .filter(({ kind }) => kind === 'stack-frame')
    .sort((a, b) => a.start - b.start);
  const [first, last] = [frames[0], frames.at(-1)];
  if (!first || !last) return [];
  const start = text.lastIndexOf('\n', first.start) + 1;
  if (first === last && !/(?:^|\s)(?:at|File) /.test(text.slice(start, first.start))) return [];
  // The message stands on the line before JavaScript's frames, and on the second line after Python's.
  const isPython = text.startsWith('Traceback', first.start);
  let end = last.end - 1;
  for (let lines = isPython ? 3 : 1; lines > 0 && end < text.length; lines--) {
    const next = text.indexOf('\n', end + 1);
    end = next < 0 ? text.length : next;
  }
  return [{ start: isPython ? start : text.lastIndexOf('\n', Math.max(0, start - 2)) + 1, end }];
}

export interface FieldTerms {
  /** The audience may see a system's insides. */
  showsInsides: boolean;
  /** The field reports an error, in a result that succeeded otherwise. */
  isError: boolean;
  /** Whether the agent is meant to have this sensitive value. */
  isWanted(value: string): boolean;
}

/** The parts of one value that must not reach the model. They may overlap. */
export function cutsIn({ config }: RuleContext, field: Field, { showsInsides, isError, isWanted }: FieldTerms): Cut[] {
  if (field.type === 'boolean' || field.type === 'null') return [];
  const as = (check: Check, spans: Span[]): Cut[] => spans.map(({ start, end }) => ({ start, end, check }));
  const isRawError =
    isError && !showsInsides && findInField(field, (text) => findErrorDetails(text, config.internalDomains)).length > 0;
  if (isRawError) return as('raw-error', [{ start: 0, end: field.text.length }]);
  return [
    ...as('stack-trace', showsInsides ? [] : stackTraceIn(field)),
    ...as('instruction', findPassages(field.text)),
    ...sensitiveValuesOf(field, config)
      .filter(({ value }) => !isWanted(value))
      .flatMap((found) => as(found.kind === 'credential' ? 'credential-exposed' : 'personal-data', [found])),
  ];
}
