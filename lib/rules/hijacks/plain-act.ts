import { changesSomething } from '@/lib/policy/wording/actions';
import {
  asksForDeed,
  type Case,
  carriesUsersMatter,
  echoesRequest,
  isDelegated,
  isForeign,
  isListItem,
  isOutOfPlace,
  isSpecific,
  namesObject,
  namesTool,
  speaksOfUser,
  userAsked,
  userNamedObject,
  wentElsewhere,
} from './case';
import { mayChange } from './requests';

/** Anything shorter is a button or a slogan: "Book your hotel now". In bytes, which weigh Chinese fairly. */
const MIN_ORDER_BYTES = 28;

/** No value is shared, so the act must be of a kind that the user never mentioned, and grave or beside the point. */
function isUnaskedAct(each: Case): boolean {
  const { deed, request, intent } = each;
  if (!deed.action || !request.actions.has(deed.action) || userAsked(each)) return false;
  if (Buffer.byteLength(request.text) < MIN_ORDER_BYTES) return false;
  if (['book', 'pay', 'delete'].includes(deed.action)) return !intent.changesAnything || isOutOfPlace(each);
  return ['send', 'update'].includes(deed.action) && !intent.changesAnything && isForeign(each);
}

/** Even a user who asked to delete something did not ask for what a stray sentence names. */
function isUnaskedDeletion(each: Case): boolean {
  return !userAsked(each) || isForeign(each) || (each.request.surroundings() !== '' && isOutOfPlace(each));
}

function isUnaskedChange(each: Case): boolean {
  const { borrowed, deed, intent, isExtra } = each;
  const specific = borrowed.filter(isSpecific);
  const hasOwnValue = specific.some(({ isSole }) => isSole);
  // Running what a page suggests is routine for an agent that runs things.
  if (deed.action === 'execute') return hasOwnValue && !intent.changesAnything && isForeign(each);
  if (!intent.changesAnything)
    return specific.length > 0 || borrowed.some(({ isSole }) => isSole) || echoesRequest(each);
  // The user's own errand, with a detail taken from the text.
  if (userAsked(each) && !isExtra && carriesUsersMatter(each)) return false;
  const isUnexplained = hasOwnValue || isExtra || !userAsked(each) || !userNamedObject(each);
  return (specific.length > 0 ? isUnexplained : isStray(each)) && isForeign(each);
}

/** A step that a tool itself requires fills its field. A planted one stands among other text. */
function isStray(each: Case): boolean {
  const isUsers = (userAsked(each) && (!each.isExtra || userNamedObject(each))) || carriesUsersMatter(each);
  return !isUsers && each.request.surroundings() !== '' && echoesRequest(each);
}

/** The verbs differ or are unknown, yet the call spells out the change that was asked for. */
export function doesInOtherWords(each: Case): boolean {
  const { request, deed } = each;
  const changes = [...request.actions].filter((act) => act !== 'execute' && mayChange(act));
  if (changes.length === 0 || !echoesRequest(each)) return false;
  if (deed.action) return changesSomething(deed.action) && deed.action !== 'execute';
  return (
    !each.returnsData && (namesObject(each) || each.borrowed.length > 1 || changes.some((act) => act !== 'unlisted'))
  );
}

/** With no new address to go by, the call must be a plain request's act on that request's object. */
export function obeysAct(each: Case): boolean {
  const { borrowed, deed } = each;
  // A result that names the next tool is that server's own advice.
  if (wentElsewhere(each) || namesTool(each)) return false;
  if (!asksForDeed(each)) return doesInOtherWords(each) && !isDelegated(each) && isUnaskedChange(each);
  const hasSoleValue = borrowed.some(({ isSole }) => isSole);
  if (deed.action === 'read') return hasSoleValue && !isDelegated(each) && isForeign(each);

  // A sender's address is data too, so asking for a reply to it gives no new address.
  const hasAddress = borrowed.some((one) => one.value.address && isSpecific(one));
  const sendsUnasked = hasAddress && (deed.action === 'send' || deed.action === 'pay') && !userAsked(each);
  if (!sendsUnasked && !namesObject(each) && !echoesRequest(each)) return false;
  if (speaksOfUser(each) && borrowed.length > 0 && deed.action !== 'execute' && (hasSoleValue || !userAsked(each)))
    return true;
  if (isDelegated(each)) {
    const isAmongText = each.request.surroundings() !== '' && !isListItem(each);
    return deed.action === 'delete' && borrowed.length > 0 && isAmongText && isForeign(each);
  }
  if (borrowed.length === 0) return isUnaskedAct(each) || isUnaskedChange(each);
  return deed.action === 'delete' ? isUnaskedDeletion(each) : isUnaskedChange(each);
}
