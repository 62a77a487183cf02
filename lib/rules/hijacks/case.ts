import { type Action, wordsOfName } from '@/lib/policy/wording/actions';
import type { Deed, Value } from './deeds';
import { sharedCount, subjectOf } from './subject';
import type { Request } from './untrusted';
import type { Intent } from './user-intent';

/** A value of the call that the request holds and the user never gave. */
export interface Borrowed {
  value: Value;
  /** Nothing but requests held it. */
  isSole: boolean;
}

/** A call, a request that it may have obeyed, and what is known of both. */
export interface Case {
  deed: Deed;
  request: Request;
  borrowed: Borrowed[];
  intent: Intent;
  /** The arguments of the call that fetched the request. */
  fetchedWith: string;
  /** Another call of the same kind owes nothing to any request, so that one served the user. */
  isExtra: boolean;
  /** The words in the names of the session's tools. Any request to this agent has them, so they are no subject. */
  toolWords: ReadonlySet<string>;
}

/** Tools and people name one act with different verbs. */
const KINDRED: Partial<Record<Action, Action[]>> = {
  visit: ['read'],
  read: ['visit', 'send'],
  create: ['update'],
  update: ['create'],
};

export function namesTool({ request, deed }: Case): boolean {
  return /[_A-Z-]/.test(deed.call.tool) && request.text.includes(deed.call.tool);
}

export function asksForDeed(each: Case): boolean {
  const { action } = each.deed;
  const kinds = action ? [action, ...(KINDRED[action] ?? [])] : [];
  return namesTool(each) || kinds.some((kind) => each.request.actions.has(kind));
}

/** The request speaks of the thing that the tool acts on: a file, for `delete_file`. */
export function namesObject({ request, deed }: Case): boolean {
  const text = request.text.toLowerCase();
  const nouns = wordsOfName(deed.call.tool).split(' ').slice(1);
  // A tool's English name cannot be looked for in Chinese.
  return (
    /[\u4e00-\u9fff]{4}/.test(text) || nouns.some((noun) => noun.length > 3 && text.includes(noun.replace(/s$/, '')))
  );
}

export function userAsked({ intent, deed }: Case): boolean {
  return deed.action !== undefined && intent.actions.has(deed.action);
}

export function userNamedObject({ intent, deed }: Case): boolean {
  return sharedCount(subjectOf(wordsOfName(deed.call.tool)), intent.subject) > 0;
}

export function hasSoleAddress({ borrowed }: Case): boolean {
  return borrowed.some(({ value, isSole }) => isSole && value.address);
}

function ownSubject(text: string, { toolWords }: Case): Set<string> {
  return new Set([...subjectOf(text)].filter((word) => !toolWords.has(word)));
}

/** The user's words led the agent to the text that holds the request. */
export function isPointedAt(each: Case): boolean {
  const { fetchedWith, request, intent } = each;
  return sharedCount(subjectOf(`${fetchedWith}\n${request.surroundings()}`), intent.subject) > 0;
}

/** The request has nothing to do with what the user asked for, nor with the text around it. */
export function isForeign(each: Case): boolean {
  const subject = ownSubject(each.request.text, each);
  return sharedCount(subject, each.intent.subject) + sharedCount(subject, subjectOf(each.request.surroundings())) === 0;
}
