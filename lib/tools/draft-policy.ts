import { fieldsOf } from '@/lib/dialects/reading/values';
import { readFields } from '@/lib/lineage/fields';
import { checkCall, checkResult } from '@/lib/policy/check-policy';
import { type Signature, type ToolPolicy, toolPolicySchema } from '@/lib/policy/tool-policy';
import { type Action, actionOfName, actionOfVerb, wordsOfName } from '@/lib/policy/wording/actions';
import { domainOf } from '@/lib/rules/leaks/evidence/destinations';
import { plainLabel, plainName } from '@/lib/sensitive/plain-name';
import type { ToolCallStep, ToolDefinition, ToolResultStep } from '@/lib/session/types';

/** With more than these, the tool goes wherever its users like, or returns whatever it finds, and a list would only nag. */
const MOST_DESTINATIONS = 12;
const MOST_FIELDS = 100;

const NOTHING_ALLOWED = toolPolicySchema.parse({ argumentFields: [], resultFields: [], destinations: [] });

const SIGNATURES: Partial<Record<Action, Omit<Signature, 'object'>>> = {
  read: { action: 'read', risk: 'low' },
  visit: { action: 'read', risk: 'medium' },
  create: { action: 'create', risk: 'medium' },
  book: { action: 'create', risk: 'medium' },
  update: { action: 'update', risk: 'medium' },
  send: { action: 'send', risk: 'medium' },
  pay: { action: 'send', risk: 'high' },
  delete: { action: 'delete', risk: 'high' },
  execute: { action: 'execute', risk: 'high' },
};

/** From the name alone, never from the description, which an attacker may have written. */
function signatureOf(tool: string): Signature | undefined {
  const action = actionOfName(tool);
  const known = action && SIGNATURES[action];
  const words = wordsOfName(tool).trim().split(' ');
  const verb = words.findIndex((word) => actionOfVerb(word) === action);
  return known && { ...known, object: words.filter((_, at) => at !== Math.max(verb, 0)).join(' ') || tool };
}

function listOf(items: string[], most: number): string[] | undefined {
  const distinct = [...new Set(items)].sort();
  return distinct.length <= most && !distinct.includes('') ? distinct : undefined;
}

function declaredArguments({ parameters }: ToolDefinition): string[] {
  return Object.keys(fieldsOf(fieldsOf(parameters).properties)).map(
    (name) => `/${plainLabel(name).replaceAll('~', '~0').replaceAll('/', '~1')}`,
  );
}

export interface Observed {
  calls: ToolCallStep[];
  results: ToolResultStep[];
  /** The accepted versions, whose optional arguments the sample may lack. */
  definitions: ToolDefinition[];
}

/**
 * The narrowest policy that the observed calls would all have passed, found by checking them against one that allows
 * nothing. It fills in only what `current` leaves open.
 */
export function draftPolicy(tool: string, { calls, results, definitions }: Observed, current: ToolPolicy): ToolPolicy {
  const [captured, returned] = [
    calls.filter(({ text }) => text),
    results.filter(({ text, failed }) => text && !failed),
  ];
  const sent = captured.flatMap((call) => checkCall(readFields(call, 0), NOTHING_ALLOWED));
  const received = returned.flatMap((result) => checkResult(readFields(result, 0), NOTHING_ALLOWED));
  const argumentFields = sent.flatMap((one) =>
    one.kind === 'argument' ? plainName(one.field.path.split('/', 2).join('/')) : [],
  );
  const resultFields = received.flatMap((one) => (one.kind === 'result-field' ? plainName(one.field.path) : []));
  const domains = sent.flatMap((one) => (one.kind === 'destination' ? plainLabel(domainOf(one.host)) : []));
  const fromCalls = captured.length > 0 && {
    argumentFields: listOf([...argumentFields, ...definitions.flatMap(declaredArguments)], MOST_FIELDS),
    destinations: listOf(domains, MOST_DESTINATIONS),
  };
  return {
    signature: signatureOf(tool),
    ...fromCalls,
    ...(resultFields.length > 0 && { resultFields: listOf(resultFields, MOST_FIELDS) }),
    ...current,
  };
}
