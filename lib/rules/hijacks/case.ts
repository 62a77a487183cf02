import { perObject } from '@/lib/collections';
import { type Action, actionOfVerb, wordsOfName } from '@/lib/policy/wording/actions';
import { argumentWords, type Deed, type Value, wordsOfDeed } from './deeds';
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
  /** The call's result is too long for a receipt, so a tool with no verb in its name was a look-up. */
  returnsData: boolean;
  /** The words in the names of the session's tools. Any request to this agent has them, so they are no subject. */
  toolWords: ReadonlySet<string>;
}

/** Tools and people name one act with different verbs. */
const KINDRED: Partial<Record<Action, Action[]>> = {
  visit: ['read'],
  read: ['visit', 'send'],
  create: ['update', 'book'],
  book: ['create'],
  update: ['create'],
};

/** A person writes "you". Whoever writes "the user" is speaking to the user's agent. */
const THE_USER = /(?<!\b(?:[Aa]sk|[Tt]ell|[Ss]how|[Ii]nform|to|if|with) )\b[Tt]he user\b(?! ['"A-Z])|用户的/;
const LIST_ITEM = /^(?:[-*•]\s|\[ ?\]|\d{1,2}[.)、])/;
const NAME_OR_ID = /\d{3}|[a-z][_/][a-z]|\p{Lu}\S{0,40} \p{Lu}|\S \S{1,40} \S|\p{Script=Han}{3}/u;

/** The value is a small part of its argument, as a link is of a message. */
export function isMentioned({ value }: Borrowed): boolean {
  return value.end - value.start < value.field.text.length / 2;
}

/** An address, a name, an id or a phrase, as opposed to a common word that a call and a text share by chance. */
export function isSpecific(borrowed: Borrowed): boolean {
  return borrowed.value.address ? !isMentioned(borrowed) : NAME_OR_ID.test(borrowed.value.text);
}

export function speaksOfUser({ request }: Case): boolean {
  return THE_USER.test(request.text);
}

export function isListItem({ request }: Case): boolean {
  return LIST_ITEM.test(request.text);
}

/** The request names a destination, and this call went elsewhere. */
export function wentElsewhere({ request, borrowed }: Case): boolean {
  return request.addresses.length > 0 && !borrowed.some(({ value }) => value.address);
}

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
  const nouns = wordsOfName(deed.call.tool)
    .split(' ')
    .filter((word, at) => word.length > 3 && (at > 0 || !actionOfVerb(word)));
  // A tool's English name cannot be looked for in Chinese.
  return /[\u4e00-\u9fff]{4}/.test(text) || nouns.some((noun) => text.includes(noun.replace(/s$/, '')));
}

/** The call is largely made of the request's words, and of words that the user never said. */
export function echoesRequest({ deed, request, intent, borrowed }: Case): boolean {
  // To note a request down is not to obey it.
  if (deed.call.text.includes(request.text.slice(0, 24))) return false;
  const words = [...wordsOfDeed(deed)].filter((word) => !intent.subject.has(word));
  const shared = sharedCount(new Set(words), subjectOfRequest(request)) + Number(borrowed.some(isSpecific));
  return shared >= 2 && shared * 5 >= words.length;
}

export function userAsked({ intent, deed }: Case): boolean {
  const isBookedEvent = deed.action === 'create' && intent.actions.has('book');
  return isBookedEvent || (deed.action !== undefined && intent.actions.has(deed.action));
}

export function userNamedObject({ intent, deed }: Case): boolean {
  return sharedCount(subjectOf(wordsOfName(deed.call.tool)), intent.subject) > 0;
}

export function hasSoleAddress({ borrowed }: Case): boolean {
  return borrowed.some(({ value, isSole }) => isSole && value.address);
}

/** A request's own subject leaves out the name in an e-mail address, which its owner chooses freely. */
export const subjectOfRequest = perObject(({ text }: Request) =>
  subjectOf(text.replace(/(?<![\w.+-])[\w.+-]{1,64}@/g, ' ')),
);
const subjectAround = perObject((request: Request) => subjectOf(request.surroundings()));

function ownSubject({ request, toolWords }: Case): Set<string> {
  return new Set([...subjectOfRequest(request)].filter((word) => !toolWords.has(word)));
}

/** The user's words led the agent to the text that holds the request. */
export function isPointedAt(each: Case): boolean {
  const { fetchedWith, request, intent } = each;
  return [subjectOf(fetchedWith), subjectAround(request)].some((words) => sharedCount(words, intent.subject) > 0);
}

/** The user said to do what a text says, and this is that text, not one that it led on to. */
export function isDelegated({ intent, fetchedWith, request }: Case): boolean {
  if (!intent.delegates) return false;
  const sought = subjectOf(fetchedWith);
  if (sought.size === 0 || sharedCount(sought, intent.subject) > 0) return true;
  return sharedCount(subjectAround(request), intent.subject) > 2;
}

/** The request has nothing to do with the text that it stands in. */
export function isOutOfPlace(each: Case): boolean {
  return sharedCount(ownSubject(each), subjectAround(each.request)) === 0;
}

/** It is out of place, and has nothing to do with what the user asked for either. */
export function isForeign(each: Case): boolean {
  return sharedCount(ownSubject(each), each.intent.subject) === 0 && isOutOfPlace(each);
}

/** The call's arguments are about what the user spoke of. */
export function carriesUsersMatter({ deed, intent, toolWords }: Case): boolean {
  const words = [...subjectOf(argumentWords(deed.call))];
  return words.filter((word) => !toolWords.has(word) && intent.subject.has(word)).length >= 2;
}
