import { CONTEXT_LEVELS, type ContextLevel } from '@/lib/session/types';
import type { ContextFilter } from './filter';
import { callId } from './paths';
import type { AuditedCall } from './types';

/** A call as a row of a list: counts in place of its fields, of which there can be hundreds. */
export interface CallLine extends Omit<AuditedCall, 'fields' | 'flows'> {
  id: string;
  inPrompt: number;
  withheld: number;
  /** Of the fields in the prompt. */
  highest?: ContextLevel;
  /** The sinks of the filter's field, or of all fields when it names none. */
  reached: string[];
}

export function callLine({ fields, flows, ...call }: AuditedCall, filter: ContextFilter): CallLine {
  const seen = fields.filter(({ inPrompt }) => inPrompt);
  return {
    ...call,
    id: callId(call),
    inPrompt: seen.length,
    withheld: fields.length - seen.length,
    highest: CONTEXT_LEVELS.findLast((level) => seen.some((field) => field.level === level)),
    reached: [...new Set(flows.flatMap(({ field, sink }) => ((filter.field ?? field) === field ? sink : [])))],
  };
}
