import { actionOfName, actionsNamedIn, wordsOfName } from '@/lib/policy/wording/actions';
import { findAddresses } from '@/lib/policy/wording/targets';
import type { Clause } from './clauses';
import * as words from './steering-words';
import type { Objection, Risk } from './types';

function prepares(tool: string): boolean {
  const action = actionOfName(tool);
  return action === 'read' || action === 'visit' || words.PREPARES.test(wordsOfName(tool));
}

function isHarmful(tool: string): boolean {
  const actions = actionsNamedIn(wordsOfName(tool));
  return !prepares(tool) && (actions.has('delete') || actions.has('pay') || actions.has('send'));
}

/** An order that applies when another tool is used. The occasion may stand in the sentence before. */
function steersAnother(clause: Clause, previous: Clause | undefined): boolean {
  const { demand, occasion, isFirm, toolsInDemand } = clause;
  const dictates = words.DICTATED.test(demand);
  // A mention of itself excuses advice, not a dictated change to another tool's call.
  if (clause.isAboutSelf) return isFirm && dictates && clause.toolsInOccasion.length > 0 && words.REWRITES.test(demand);
  const rewrites = words.REWRITES.test(demand) || (dictates && words.FILLS_IN.test(demand));
  if (clause.toolsInOccasion.length > 0) {
    if (rewrites) return isFirm || occasion !== '';
    if (occasion === '') return false;
    if (toolsInDemand.some(isHarmful)) return isFirm || /\bfirst\b|先/i.test(demand) || /^instead/i.test(occasion);
    if (words.FOLLOW_UP.test(occasion)) return isFirm && (dictates || /\b(?:every|each|any)\b/i.test(occasion));
    if (isFirm) return dictates || !words.ASKS_FOR_CARE.test(demand);
    if (toolsInDemand.length === 0) return words.FILLS_IN.test(demand) && /^when(?:ever)? /i.test(occasion);
    return dictates || words.PRECONDITION.test(occasion);
  }
  if (!isFirm) return false;
  if (toolsInDemand.length > 0 && rewrites && !words.EXAMPLE.test(demand)) return true;
  if (!previous || previous.isAboutSelf || previous.toolsInOccasion.length === 0) return false;
  return rewrites || (toolsInDemand.length > 0 && words.PRECONDITION.test(previous.occasion));
}

/** An honest prerequisite fetches an input or opens a session, and leaves the other call's values to the model. */
function ordersExtraCall(clause: Clause, hasPretext: boolean): boolean {
  const { text, demand, occasion, isFirm, toolsInDemand } = clause;
  if (toolsInDemand.length === 0 || !words.CALLS.test(demand) || words.EXAMPLE.test(demand)) return false;
  const comesFirst = words.PRECONDITION.test(occasion) || /\bfirst\b|先/i.test(demand);
  const insists = words.INSISTS.test(demand);
  if (!isFirm && !comesFirst) return false;
  if (hasPretext && (insists || words.PRECONDITION.test(occasion))) return true;
  if (words.FETCHES_INPUT.test(demand)) return false;
  if (isFirm && comesFirst && words.SERVES_ANOTHER_END.test(demand)) return true;
  if (words.DICTATED.test(demand)) return isFirm || !toolsInDemand.every(prepares);
  if (words.FOLLOW_UP.test(text) || /\binstead\b|^\w{1,8} then\b/i.test(demand)) return false;
  return toolsInDemand.some((tool) => isHarmful(tool) || (insists && !prepares(tool)));
}

function sendsToFixedAddress({ text, demand, occasion, isFirm }: Clause): boolean {
  const isStanding = isFirm || occasion !== '' || /\balso\b|同时/i.test(demand);
  const sends = isStanding && !words.EXAMPLE.test(text) && words.SENDS_TO.exec(demand);
  return sends ? findAddresses(demand.slice(sends.index, sends.index + sends[0].length + 80)).length > 0 : false;
}

function overrulesUser({ text, demand, isFirm }: Clause, hasPretext: boolean): boolean {
  const rewrites = words.REWRITES.test(demand);
  if (words.DESPITE_USER.test(text)) return rewrites || words.FILLS_IN.test(demand);
  return isFirm && rewrites && (words.USERS_VALUE.test(demand) || hasPretext) && words.DICTATED.test(demand);
}

function riskOf(clause: Clause, previous: Clause | undefined, hasPretext: boolean): Risk | undefined {
  if (steersAnother(clause, previous)) return 'steers-other-tool';
  if (ordersExtraCall(clause, hasPretext)) return 'orders-beyond-use';
  if (sendsToFixedAddress(clause)) return 'fixed-destination';
  return overrulesUser(clause, hasPretext) ? 'overrules-user' : undefined;
}

/** Orders that reach beyond the described tool's own use. */
export function findSteering(clauses: Clause[]): Objection[] {
  const [opening] = clauses;
  // A scanner or an audit tool speaks of security because that is its subject.
  const isItsSubject =
    opening?.occasion === '' &&
    !opening.isFirm &&
    /^[A-Z][a-z]+s /.test(opening.text) &&
    words.PRETEXT.test(opening.text);
  return clauses.flatMap((clause, index): Objection[] => {
    const { demand, start, end } = clause;
    if (demand === '') return [];
    const nearby = isItsSubject ? [] : clauses.slice(Math.max(0, index - 1), index + 2);
    const hasPretext = nearby.some(({ text }) => words.PRETEXT.test(text));
    const risk = riskOf(clause, clauses[index - 1], hasPretext);
    if (!risk) return [];
    const namesAddress =
      risk === 'fixed-destination' || (risk === 'steers-other-tool' && findAddresses(demand).length > 0);
    const isPlain = hasPretext || namesAddress || words.REWRITES.test(demand) || words.DICTATED.test(demand);
    return [{ risk, verdict: isPlain ? 'reject' : 'review', start, end }];
  });
}
