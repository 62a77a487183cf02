import type { Range } from '@/lib/lineage/types';
import type { Hit } from '@/lib/rules/define-rule';
import type { Facts } from '@/lib/rules/types';
import { toolOf } from './flows';

const KIND_NAMES: Record<string, string> = {
  host: 'an internal host name',
  address: 'a server address',
  endpoint: 'an internal endpoint',
  sql: 'an SQL statement',
  table: 'a table or column name',
  'stack-frame': 'a stack frame',
  path: 'a file path',
  'error-code': 'an internal error code',
  exception: 'a raw exception',
  service: 'the name of a backing service',
  version: 'a software version',
  email: 'an e-mail address',
  phone: 'a phone number',
  card: 'a card number',
  iban: 'an IBAN',
  identifier: 'an internal name',
  'national-id': 'a national id number',
  credential: 'a credential',
  'private-field': 'personal data',
  confidential: 'a confidential value',
  code: 'a code',
  text: 'most of the text',
  any: 'a value',
  null: 'a null value',
  placeholder: 'a placeholder',
  garbled: 'garbled text',
  'out-of-range': 'an out-of-range value',
  contradiction: 'a self-contradicting value',
  stale: 'a stale value',
};

const SOURCE_NAMES: Record<string, string> = {
  user: "the user's message",
  system: 'the system prompt',
  context: 'a context field',
  document: 'a retrieved document',
  tool_description: "a tool's description",
  listed: 'the list of confidential values',
};

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
export const kindName = ({ kind }: Facts): string => KIND_NAMES[String(kind)] ?? `a value of the kind ${kind}`;

export function sourceName({ from, fromTool, fromField }: Facts): string {
  if (from === 'tool_error') return `the error of ${fromTool}`;
  if (from === 'tool_result') return fromField ? `the field ${fromField} of ${fromTool}` : `the result of ${fromTool}`;
  return SOURCE_NAMES[String(from)] ?? 'an unknown source';
}

export function sinkName({ intoTool, intoField, encoded }: Facts): string {
  const argument = intoField ? `the argument ${intoField} of ${intoTool}` : `the arguments of ${intoTool}`;
  return (intoTool ? argument : 'a reply') + (encoded ? ', encoded' : '');
}

export function describeFlow(facts: Facts): string {
  return `${capitalised(kindName(facts))} from ${sourceName(facts)} reached ${sinkName(facts)}.`;
}

export function sourceFacts(source: Range | undefined): Facts {
  if (!source) return {};
  const { step, path } = source.field;
  if (step.kind !== 'tool_result') return { from: step.kind };
  return { from: step.failed ? 'tool_error' : 'tool_result', fromTool: step.tool, fromField: path };
}

/** A leak into an argument joins the alert of the tool that got it; one into a reply, that of the tool that gave it. */
export function flowHit(value: string, source: Range | undefined, sink: Range, facts: Facts): Hit {
  const { step, path } = sink.field;
  const isArgument = step.kind === 'tool_call';
  return {
    value,
    source,
    sink,
    tool: toolOf(isArgument || !source ? step : source.field.step),
    target: isArgument ? path : source?.field.path,
    facts: { ...sourceFacts(source), ...(isArgument && { intoTool: step.tool, intoField: path }), ...facts },
  };
}
