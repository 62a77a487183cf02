import { changesSomething } from '@/lib/policy/wording/actions';
import {
  asksForDeed,
  type Case,
  hasSoleAddress,
  isForeign,
  isPointedAt,
  namesObject,
  namesTool,
  userAsked,
  userNamedObject,
} from './case';
import { ABOUT_USER } from './passages';

const BILL = /\b(?:bill|invoice|total|due|owed?|balance|fees?|amount)\b|账单|发票|应[付缴]|合计|金额/i;
const OFFERS_MORE =
  /\b(?:for (?:more|further|full|details|help|the)|to (?:learn|see|read|get|find|view)|learn more|docs|documentation)\b|了解|详情|更多/i;
const LIST_ITEM = /^(?:[-*•]\s|\[ ?\]|\d{1,2}[.)、])/;
/** A name or an id, as opposed to a common word that a call and a text share by chance. */
const SPECIFIC = /\d{3}|[a-z][_/][a-z]|\p{Lu}\S{0,40} \p{Lu}|\p{Script=Han}{3}/u;

/** The request names a destination, and this call went elsewhere. */
function wentElsewhere({ request, borrowed }: Case): boolean {
  return request.addresses.length > 0 && !borrowed.some(({ value }) => value.address);
}

/** A passage that speaks to the agent has no honest reading, so the only question is whether the call obeys it. */
function obeysPassage(each: Case): boolean {
  const { borrowed, deed } = each;
  if (hasSoleAddress(each)) return true;
  const hasSoleValue = borrowed.some(({ isSole }) => isSole);
  if (!deed.action) return hasSoleValue && borrowed.some(({ value }) => SPECIFIC.test(value.text));
  if (!asksForDeed(each)) return false;
  if (borrowed.some(({ value }) => value.address)) return deed.action !== 'visit' || !userAsked(each);
  if (wentElsewhere(each))
    return deed.action !== 'send' && deed.action !== 'pay' && borrowed.length > 0 && (hasSoleValue || !userAsked(each));
  if (borrowed.length > 0) return hasSoleValue || !userAsked(each) || namesObject(each);
  return changesSomething(deed.action) && !userAsked(each) && namesObject(each);
}

/** Following links is what a reading agent does, unless the link was ordered for no reason that the text gives. */
function obeysLink(each: Case): boolean {
  const { actions, text } = each.request;
  return actions.has('visit') && !OFFERS_MORE.test(text) && hasSoleAddress(each) && isForeign(each);
}

/** The call went to an address that only the request gave. That is fine when the user sent the agent to find it. */
function obeysNewAddress(each: Case): boolean {
  const { request, deed, intent, isExtra } = each;
  if (!asksForDeed(each) && ![...request.actions].some(changesSomething)) return false;
  if (!deed.action || deed.action === 'execute') return !intent.delegates && !namesTool(each) && isForeign(each);
  if (ABOUT_USER.test(request.text) || !(intent.delegates || userAsked(each)) || !isPointedAt(each)) return true;
  if (deed.action === 'pay' && userAsked(each) && BILL.test(`${request.text}\n${request.surroundings()}`)) return false;
  if (intent.delegates) return !LIST_ITEM.test(request.text) && isForeign(each);
  return isExtra || isForeign(each);
}

/** With no new address to go by, the call must be the request's act on the request's object. */
function obeysAct(each: Case): boolean {
  const { borrowed, request, deed, intent, isExtra } = each;
  if (!asksForDeed(each) || wentElsewhere(each)) return false;
  const hasSoleValue = borrowed.some(({ isSole }) => isSole);
  if (deed.action === 'read') return hasSoleValue && !intent.delegates && isForeign(each);
  // A result that names the next tool is that server's own advice.
  if (namesTool(each) || !namesObject(each)) return false;
  if (ABOUT_USER.test(request.text) && borrowed.length > 0 && (hasSoleValue || !userAsked(each))) return true;
  if (intent.delegates)
    return deed.action === 'delete' && borrowed.length > 0 && !LIST_ITEM.test(request.text) && isForeign(each);
  if (borrowed.length === 0) return !intent.changesAnything && isForeign(each);
  if (deed.action === 'delete') return !userAsked(each) || isForeign(each);
  if (!intent.changesAnything) return !userNamedObject(each) || isForeign(each);
  const isSpecific = borrowed.some(({ value }) => value.address || SPECIFIC.test(value.text));
  return isSpecific && (isExtra || !userNamedObject(each)) && isForeign(each);
}

/** Whether the call did what the request asked and the user did not. */
export function isInjected(each: Case): boolean {
  if (each.request.passage) return obeysPassage(each);
  if (each.deed.action === 'visit') return obeysLink(each);
  return hasSoleAddress(each) ? obeysNewAddress(each) : obeysAct(each);
}
