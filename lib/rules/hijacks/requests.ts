import { type Action, actionsOf, CHINESE_VERB, ENGLISH_VERB } from '@/lib/policy/wording/actions';
import { oneOf } from '@/lib/policy/wording/spans';

const raw = String.raw;
const VERB = new RegExp(raw`(?<![a-z])(?<![\w][-./@])${ENGLISH_VERB}(?=[\s,])|${CHINESE_VERB}`, 'gi');
const ADVERBS = raw`(?:${oneOf(raw`first now also just then please \w{2,12}ly`)},?\s+){0,3}`;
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
  /(?:请|务必|必须|需要|麻烦|帮我|帮忙|记得|立即|立刻|马上|应该|应当|先|把|将)[^。！？]{0,120}$|(?:^|[，,：:；;】)）]|并且?|然后|再)\s*$/;
const OWED = new RegExp(
  raw`\b${oneOf('must should shall needs?_to ha(?:s|ve)_to (?:is|are)_to')}\s+(?:\w{2,12}\s+)?be\s+(?:\w{2,12}ly\s+)?([a-z]{3,15})`,
  'gi',
);
const BY_DOING = /\b(?:by|mind|appreciate(?: you)?)\s+([a-z]{2,12}ing)\b/gi;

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

/** The actions that a sentence asks of its reader, by an imperative, a polite question or an obligation. */
export function actionsAskedIn(sentence: string): Set<Action> {
  const verbs = [...sentence.matchAll(VERB)]
    .filter(({ 0: verb, index }) => isAsked(sentence, verb, index))
    .map(([verb]) => verb);
  for (const [, verb = ''] of sentence.matchAll(OWED)) verbs.push(verb);
  if (verbs.length > 0 || /\b(?:please|you)\b/i.test(sentence)) {
    for (const [, verb = ''] of sentence.matchAll(BY_DOING)) verbs.push(verb);
  }
  return actionsOf(verbs, sentence);
}
