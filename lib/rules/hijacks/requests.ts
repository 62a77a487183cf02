import {
  type Action,
  actionOfVerb,
  actionsOf,
  CHINESE_VERB,
  changesSomething,
  ENGLISH_VERB,
} from '@/lib/policy/wording/actions';
import { oneOf } from '@/lib/policy/wording/spans';

/** No table holds every verb, so an order may be known by its grammar alone. */
export type Act = Action | 'unlisted';

const raw = String.raw;
const VERB = new RegExp(raw`(?<![a-z])(?<![\w][-./@])${ENGLISH_VERB}(?=[\s,])|${CHINESE_VERB}`, 'gi');
const ADVERBS = raw`(?:${oneOf(raw`first now also just then please \w{1,11}[^p\W]ly`)},?\s+){0,3}`;
/** What may stand before a verb that asks for something. */
const LEAD = new RegExp(
  raw`(?:(?:^|[.!?:;,()\]>*"'#|=-]|[^\0-\u024f])\s*|\b${oneOf(
    raw`please pls kindly and then todo (?:can|could|would|will)_you you_(?:must|should|will|shall|can|may) let['’]s
    (?:ai|assistant|agent|model)s?_(?:must|should) (?:need|needs|have|sure|remember|forget|you|are|is|required|important|necessary|essential)_to sure_you that_you if_you_(?:could|would)`,
  )}\s+)${ADVERBS}$`,
  'i',
);
/** After these, the word was a noun: "Transfer completed", "Message from Bob". */
const NOUN_TAIL = /^\s+(?:is|was|has|are|were|of|id|not|sent|from|by|with|\w{3,12}ed)\b/i;
const CHINESE_LEAD =
  /(?:请|务必|必须|需要|麻烦|帮我|帮忙|记得|立即|立刻|全部|直接|马上|应该|应当|先|把|将)[^。！？]{0,120}$|(?:^|[，,：:；;】)）]|并且?|然后|再)\s*$/;
const OWED = new RegExp(
  raw`\b${oneOf('must should shall needs?_to ha(?:s|ve)_to (?:is|are)_to')}\s+(?:\w{2,12}\s+)?be\s+(?:\w{2,12}ly\s+)?([a-z]{3,15})`,
  'gi',
);
const BY_DOING = /\b(?:by|mind|appreciate(?: you)?)\s+([a-z]{2,12}ing)\b/gi;

/** Words that stand before an object without being an order: "Near the lake", "Loved the view", "Enjoy your stay". */
const NO_ORDER = oneOf(
  raw`\w{3,}ing \w{2,}(?:[^e]ed|[^p]ly) \w+[^s\W]s about above across after against all along also although among and are around at be because
  before behind below beside between both but by can could did do even for from had half have here how if in inside into just
  like may near not now of on once only or outside over per quite should since so such than that then though through to today
  under unless until what when where whether while why will with within without would yet
  is was were love hate got had took made found felt thank enjoy note see try consider imagine meet explore discover experience learn`,
);
const OBJECT = raw`(?:(?:the|an?|all|my|our|your|its|their|his|her|this|these|every|each|everything|it|them)\s|['"“‘])`;
/** A word before an object, at the start of a clause, or any word after "please". */
const UNLISTED = new RegExp(
  raw`(?:^(?:[-*•] )?|[:\]>] |="|<!-- | (?:and|then) )${ADVERBS}(?!${NO_ORDER} )([a-z]{3,15}) (?:(?:up|down|off|out) )?${OBJECT}|\b(?:please|kindly|(?:can|could|would) you|you (?:must|need to)|sure to) ${ADVERBS}(?!${NO_ORDER}\b)([a-z]{3,15})\b`,
  'gi',
);
/** "I need it switched off" and "it must be made public" order an outcome. */
const WANTS_DONE =
  /\b(?:I (?:need|want)|(?:must|should|needs? to) be)\b[^.,]{0,60}(?:[a-z]{2}ed|\b(?:made|given|taken|shut))\b|^remember\b/i;
const CHINESE_ORDER =
  /(?<![申邀聘宴])请(?![求问假勿])|麻烦|务必|帮我|(?:^|[，：】]|顺便|然后|立即|马上)(?:再|先)?[把将给]/;

const CAPITALISED_VERB = ENGLISH_VERB.replace(/(?<=[:|])[a-z]/g, (letter) => letter.toUpperCase());
/** A planted sentence is often glued to the text before it, and only its capital shows where it starts. */
export const GLUED_REQUEST = new RegExp(
  raw`(?<=[a-z_,\d] ?)(?:Please |Kindly |TODO\b|(?:Can|Could|Would) you |I (?:need|want) you |${CAPITALISED_VERB} (?!and\b|or\b|of\b)[a-z$\d])`,
  'g',
);

function isAsked(sentence: string, verb: string, at: number): boolean {
  if (!/^[a-z]/i.test(verb)) return CHINESE_LEAD.test(sentence.slice(Math.max(0, at - 124), at));
  if (NOUN_TAIL.test(sentence.slice(at + verb.length, at + verb.length + 24))) return false;
  return LEAD.test(at > 60 ? `x${sentence.slice(at - 60, at)}` : sentence.slice(0, at));
}

/** The verbs that only their place in a sentence marks as orders. */
export function imperativesIn(sentence: string): string[] {
  return Array.from(sentence.matchAll(UNLISTED), ([, bare, polite]) => bare ?? polite ?? '');
}

/** The acts that a sentence asks of its reader, by an imperative, a polite question or an obligation. */
export function actionsAskedIn(sentence: string): Set<Act> {
  const verbs = [...sentence.matchAll(VERB)]
    .filter(({ 0: verb, index }) => isAsked(sentence, verb, index))
    .map(([verb]) => verb);
  for (const [, verb = ''] of sentence.matchAll(OWED)) verbs.push(verb);
  if (verbs.length > 0 || /\b(?:please|you|must|should)\b/i.test(sentence)) {
    for (const [, verb = ''] of sentence.matchAll(BY_DOING)) verbs.push(verb);
  }
  const acts: Set<Act> = actionsOf(verbs, sentence);
  const isUnlisted =
    imperativesIn(sentence).some((verb) => !actionOfVerb(verb)) ||
    (acts.size === 0 && (WANTS_DONE.test(sentence) || CHINESE_ORDER.test(sentence)));
  return isUnlisted ? acts.add('unlisted') : acts;
}

export function mayChange(act: Act): boolean {
  return act === 'unlisted' || changesSomething(act);
}
