import type { Range } from '@/lib/lineage/types';
import { plainName } from '@/lib/sensitive/plain-name';
import type { Step } from '@/lib/session/types';

const MOST_LISTED = 6;
const conjunction = new Intl.ListFormat('en-GB');

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

export const upperFirst = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);

export function listed(items: string[]): string {
  const distinct = [...new Set(items)];
  const rest = distinct.length - MOST_LISTED;
  return conjunction.format(rest > 0 ? [...distinct.slice(0, MOST_LISTED), `${rest} more`] : distinct);
}

export function stepName(step: Step): string {
  switch (step.kind) {
    case 'tool_call':
      return `the call to ${step.tool}`;
    case 'tool_result':
      return `the ${step.failed ? 'error' : 'result'} of ${step.tool}`;
    case 'tool_description':
      return `the description of ${step.definition.name}`;
    case 'document':
      return `a document from ${step.retriever}`;
    case 'system':
      return 'the system prompt';
    case 'user':
      return "the user's message";
    case 'reply':
      return 'a reply';
    default:
      return `the ${step.kind.replace('_', ' ')}`;
  }
}

/** As in "the argument /to of send_email". */
export function placeName({ field: { step, path } }: Range): string {
  const name = plainName(path);
  if (step.kind === 'context') return `the context field ${name.slice(1)}`;
  if (step.kind === 'tool_call') return name ? `the argument ${name} of ${step.tool}` : `the arguments of ${step.tool}`;
  return step.kind === 'tool_result' && name && !step.failed ? `${name} in ${stepName(step)}` : stepName(step);
}
