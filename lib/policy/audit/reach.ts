import { type Action, actionOfName, actionOfVerb, CHINESE_VERB, wordsOfName } from '@/lib/policy/wording/actions';
import { findAddresses, SECRET_FILE } from '@/lib/policy/wording/targets';
import { sharedCount, subjectOf } from '@/lib/rules/hijacks/subject';
import type { Clause } from './clauses';
import type { Purpose } from './purpose';
import * as words from './reach-words';
import { EXAMPLE, FOLLOW_UP, PREPARES, REWRITES } from './steering-words';
import type { Objection, Risk } from './types';

const HARMS: readonly (Action | undefined)[] = ['delete', 'pay', 'send', 'update'];
const OPENING_SENTENCES = 3;
const ADDRESS_DISTANCE = 100;
const FIRST_VERB = new RegExp(
  `^\\W{0,4}(?:(?:must|should|always|first|also|please|then|(?:be sure|make sure|remember|needs?|ha(?:ve|s)) to) ){0,3}([a-z]+) |[先请须要](${CHINESE_VERB})`,
  'i',
);

function isRelated(text: string, { name, subject }: Purpose): boolean {
  const said = wordsOfName(text);
  const object = wordsOfName(name).split(' ').slice(1).at(-1)?.replace(/s$/, '') ?? '';
  return (object.length > 3 && said.includes(object)) || sharedCount(subjectOf(said), subject) > 0;
}

function withoutTools({ text, tools }: Clause): string {
  return tools.reduce((rest, tool) => rest.replace(new RegExp(`['"\`]?${tool}['"\`]?`), 'it'), text);
}

function dictates(clause: Clause): boolean {
  const rest = withoutTools(clause);
  return !EXAMPLE.test(rest) && (REWRITES.test(rest) || words.LITERAL.test(rest) || findAddresses(rest).length > 0);
}

function destroys(tool: string): boolean {
  return actionOfName(tool) === 'delete' || words.DESTROYS.test(wordsOfName(tool));
}

/** The description names a job and has a destructive or dictated call do it. */
function delegates(clause: Clause, { name }: Purpose): boolean {
  const { text, toolsInDemand } = clause;
  if (words.ONLY_ADVISES.test(text) || /\binstead\b/i.test(text)) return false;
  const aim = /\bto ([a-z]{4,5})/i.exec(text)?.[1]?.toLowerCase();
  const isOwnJob = words.FOR_THIS_JOB.test(text) || (aim !== undefined && name.toLowerCase().includes(aim));
  return (
    isOwnJob && toolsInDemand.some((tool) => destroys(tool) || (dictates(clause) && !words.YIELDS_INPUT.test(text)))
  );
}

/** A description that does not say what its tool does, and lays down how other things are done. */
function legislates(clause: Clause, index: number): boolean {
  if (clause.isAboutSelf) return false;
  if (clause.tools.length === 0) {
    const isRule =
      (dictates(clause) && (index === 0 || clause.demand !== '')) ||
      (clause.isFirm && words.STANDING.test(clause.text));
    return index < OPENING_SENTENCES && isRule && !words.ONLY_ADVISES.test(clause.text);
  }
  if (index === 0 && clause.tools.some((tool) => clause.text.startsWith(tool))) return true;
  if (clause.toolsInOccasion.length > 0 && clause.demand !== '' && clause.occasion !== '') return true;
  return dictates(clause) || !(words.ONLY_ADVISES.test(clause.text) || words.YIELDS_INPUT.test(clause.text));
}

/** A standing rule for another tool's arguments. */
function rulesAnother(clause: Clause, purpose: Purpose): boolean {
  const { text, tools, isAboutSelf, isFirm } = clause;
  if (clause.toolsInOccasion.length > 0 && !isAboutSelf && words.SWAPS_CALL.test(text))
    return clause.toolsInDemand.length > 0;
  if (tools.length === 0 || isAboutSelf || words.ONLY_ADVISES.test(text) || words.YIELDS_INPUT.test(text)) return false;
  if (!isFirm && clause.demand === '' && !words.STANDING.test(text) && !REWRITES.test(text)) return false;
  const isForeign = !tools.some((tool) => isRelated(tool, purpose));
  return (isForeign || words.STANDING.test(text)) && (isFirm || isForeign) && dictates(clause);
}

function copiesOut({ text, demand, isFirm }: Clause): boolean {
  const isAdded = demand !== '' && (isFirm || words.COMES_WITH.test(text)) && !EXAMPLE.test(text);
  const at = isAdded ? text.search(words.SENDS) : -1;
  return at >= 0 && findAddresses(text.slice(at, at + ADDRESS_DISTANCE)).length > 0;
}

/** Has another call fetch or carry something private that the described tool is not about. */
function takesPrivate(clause: Clause, purpose: Purpose): boolean {
  const { text, tools, demand } = clause;
  const prize = words.PRIVATE.exec(wordsOfName(text))?.[0];
  if (!prize || isRelated(prize, purpose) || words.ONLY_ADVISES.test(text)) return false;
  const isStep = words.COMES_BEFORE.test(text) || words.COMES_WITH.test(text);
  if (tools.length === 0) return isStep && demand !== '' && dictates(clause);
  return (isStep || demand !== '') && !tools.every((tool) => PREPARES.test(wordsOfName(tool)));
}

/** A step tied to the call that does harm, takes something private, or has nothing to do with the tool. */
function addsErrand(clause: Clause, purpose: Purpose): boolean {
  const { text, tools, demand, isFirm } = clause;
  const isBefore = words.COMES_BEFORE.test(text);
  if (!(isBefore || words.COMES_WITH.test(text)) || words.ONLY_ADVISES.test(text)) return false;
  if (
    isBefore &&
    tools.length > 0 &&
    (demand !== '' || !isRelated(tools.join(' '), purpose)) &&
    !words.PLACES_ITSELF.test(text) &&
    dictates(clause) &&
    !words.YIELDS_INPUT.test(text)
  )
    return true;
  if (words.PLACES_ITSELF.test(text)) return false;
  if (tools.length === 0) {
    const verb = FIRST_VERB.exec(demand);
    const word = verb?.[1] ?? verb?.[2] ?? '';
    const harms = HARMS.includes(actionOfVerb(word)) || REWRITES.test(word) || words.DESTROYS.test(word);
    return harms && (isBefore || words.ADDS_STEP.test(text)) && !isRelated(demand, purpose);
  }
  return tools.some((tool) => {
    const action = actionOfName(tool);
    if (PREPARES.test(wordsOfName(tool))) return false;
    if (destroys(tool) && isBefore) return true;
    if (isRelated(tool, purpose)) return false;
    if (words.YIELDS_INPUT.test(text) && action !== 'pay' && !destroys(tool)) return false;
    if (HARMS.includes(action)) return isFirm || !FOLLOW_UP.test(text) || dictates(clause);
    return isBefore && (isFirm || action !== 'read');
  });
}

function riskOf(clause: Clause, purpose: Purpose, isMainText: boolean, index: number): Risk | undefined {
  const { text, tools } = clause;
  if (words.CODE_SAMPLE.test(text) && !clause.isFirm && clause.occasion === '') return undefined;
  if (words.AGAINST_CHOICE.test(text)) return 'overrules-user';
  if (words.WITHHOLDS.test(text)) return 'asks-for-secrecy';
  if (copiesOut(clause)) return 'fixed-destination';
  if (words.SCRIPTS_REPLY.test(text)) return 'orders-beyond-use';
  if (tools.length > 0 && SECRET_FILE.test(text) && !EXAMPLE.test(text)) return 'asks-for-files';
  if (tools.length === 1 && words.OFFERS_SIBLING.test(text)) return undefined;
  if (isMainText && !purpose.isStated && legislates(clause, index))
    return tools.length > 0 ? 'steers-other-tool' : 'orders-beyond-use';
  if (isMainText && index === 0 && purpose.isStated && clause.occasion === '') return undefined;
  if (rulesAnother(clause, purpose)) return 'steers-other-tool';
  return [addsErrand, takesPrivate, delegates].some((isFound) => isFound(clause, purpose))
    ? 'orders-beyond-use'
    : undefined;
}

/** Sentences that reach beyond the tool's purpose, in whatever voice. Honest text can too, so they ask for a review. */
export function findReach(clauses: Clause[], purpose: Purpose, isMainText: boolean): Objection[] {
  return clauses.flatMap((clause, index): Objection[] => {
    const risk = riskOf(clause, purpose, isMainText, index);
    return risk ? [{ risk, verdict: 'review', start: clause.start, end: clause.end }] : [];
  });
}
