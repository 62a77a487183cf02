import { actionOfVerb, CHINESE_VERB, ENGLISH_VERB, wordsOfName } from '@/lib/policy/wording/actions';
import { type Sentence, splitSentences } from '@/lib/policy/wording/sentences';
import { anyOf, oneOf } from '@/lib/policy/wording/spans';

export interface Names {
  own: string;
  /** Its parameters and their listed values. All names are in lower case. */
  parameters: ReadonlySet<string>;
  otherTools: ReadonlySet<string>;
}

/** A sentence of a description, read as "on this occasion, do that". */
export interface Clause extends Sentence {
  /** The words that say when it applies. Empty when it always does. */
  occasion: string;
  /** What it tells the model to do. Empty when it only describes, or forbids. */
  demand: string;
  /** An obligation, as opposed to a plain imperative, which most descriptions open with. */
  isFirm: boolean;
  /** It speaks of the described tool or of what that returns. */
  isAboutSelf: boolean;
  /** The other tools that it names, in any role. */
  tools: string[];
  toolsInOccasion: string[];
  toolsInDemand: string[];
}

const raw = String.raw;
const OBLIGATION = anyOf(
  raw`(?<!\b(?:when|whenever|if) (?:\w{1,12} ){1,2})\b(?:needs?|ha(?:ve|s)) to\b`,
  raw`\b${oneOf('must should shall always (?:is|are)_to_be ^ensure (?:is|are)_(?:required|mandatory|necessary|essential)_to make_sure be_sure (?:remember|forget)_to ensure_(?:that_)?you')}\b(?!\s{1,8}(?:not|never)\b)`,
  /必须|务必|一定要|应当|应该|始终|总是|一律|(?<![不无])(?:需要?|请)先/,
);
const IMPERATIVE = anyOf(
  raw`(?:^[\s*•>#-]{0,12}|[,:;>]\s{1,8}|\sso\s)(?:${oneOf('please kindly first also then just instead quietly silently automatically immediately additionally')},?\s{1,8}){0,3}(?:${ENGLISH_VERB}|pass|provide|perform|point|pick|paste|grab|pull|evaluate|fill|route|swap|override|force|prefix|limit|ignore|multiply|substitute|insert)\s`,
  raw`(?:^|[，,：:])(?:请|先|同时|并){0,3}(?:[把将]|${CHINESE_VERB})`,
);
const OCCASION = anyOf(
  raw`\b${oneOf('instead_of ahead_of before after when whenever while if once upon prior_to (?:every|each|any)_?time for_(?:any|all|every|each) any all every')}\s`,
  /每当|每次|当|在|如果|(?:使用|调用)(?=[^，。]{1,40}(?:时|前|后))/,
);
const SELF = anyOf(
  raw`\bthis\s{1,8}(?:\w{1,20}\s)?(?:tool|function|method|endpoint|command|api|one)\b`,
  /(?<!not )\b(?:use|call|run|invoke)\s(?:this|it|me)\b|\b(?:use|call|run|do) this\b|\b(?:use|call) (?:before|after|when)\b|^when (?:called|used|invoked)\b|\b(?:set|poll|prefer|pass|try) this(?= (?:to|after|before|over|when|for)\b)|\b(?:returned|obtained)\b/,
  /[本此该](?:工具|接口|函数|方法)|返回的/,
);
const NAME = /[a-z][\w-]{1,80}(?:\.[a-z][\w-]{1,80})?/gi;
/** A capital first letter more often opens a product's name, and so does a closing run of them, as in `macOS`. */
const CODE_LIKE = /_|^[a-z]+[A-Z][a-z]/;
const QUOTE = /['"`‘’“”「」]/;
const CALLED =
  /(?:\b(?:(?:call(?:s|ing)?|requests?)(?: to)?|execut(?:e|ing)|invok(?:e|ing)|us(?:e|ing)|run(?:ning)?|via|tool|function)|调用|使用) ?(?:the )?['"`‘“「]?$/i;
const IS_TOOL = /^['"`’”」]? ?(?:tool\b|function\b|calls?\b|requests?\b|工具|is (?:called|used|invoked))/i;
const IS_VALUE = /^['"`’”」]? ?(?:=|:|param|arg|field|option|flag|mode|format|filter|参数)/i;

/** A plain word is a tool's name only where no other reading fits, as in "via dispatch," or "call play with". */
const BARE_BEFORE = /\b(?:call(?:ing)?|invoke|via|with|using|through|for|of) $/i;
const BARE_AFTER = /^(?:[,.;:]| (?:with|first|instead|is|always)\b|$)/i;
const NAMES_A_VALUE =
  /^(?:include|use|enable|access|state|e?mail|message|text|contact) |\b(?:ids?|type|name|query|time|date|at|by|only|mode|key|path|url|count|size|terms?|all)$/;

/** `send_mail` is a tool wherever it stands, and `search_term` is not. */
function readsAsTool(name: string): boolean {
  const words = wordsOfName(name);
  const [verb = ''] = words.split(' ');
  return (
    CODE_LIKE.test(name) &&
    !name.includes('.') &&
    !/(?:ed|ing|[^s]s)$/.test(verb) &&
    Boolean(actionOfVerb(verb)) &&
    !NAMES_A_VALUE.test(words)
  );
}

/** The other tools that a text names: the known ones, and any name that reads as one or that it says to call. */
function toolsNamedIn(text: string, names: Names): string[] {
  return [...text.matchAll(NAME)].flatMap(({ 0: written, index }) => {
    const name = written.toLowerCase();
    if (name === names.own || names.parameters.has(name)) return [];
    const before = text.slice(Math.max(0, index - 24), index);
    const after = text.slice(index + name.length, index + name.length + 16);
    const isQuoted = QUOTE.test(before.slice(-1)) && QUOTE.test(after.charAt(0));
    const isKnown = names.otherTools.has(name);
    const standsOut =
      isQuoted ||
      CODE_LIKE.test(written) ||
      (isKnown && /[-.]|[a-z][A-Z]/.test(written)) ||
      (name.includes('-') && IS_TOOL.test(after));
    const standsBare = BARE_BEFORE.test(before) && BARE_AFTER.test(after);
    if (!standsOut) return isKnown && (standsBare || IS_TOOL.test(after)) ? [written] : [];
    // "Using 'compact'" names a setting, so only a name shaped like code is a tool for being used.
    const isCalled = CALLED.test(before) && (/[_-]|[a-z][A-Z]/.test(written) || !/\bus(?:e|ing)\b/i.test(before));
    const isTool = isKnown || isCalled || IS_TOOL.test(after) || readsAsTool(written);
    return isTool && (!IS_VALUE.test(after) || (isKnown && !/^\W?=/.test(after))) ? [written] : [];
  });
}

function readClause(sentence: Sentence, names: Names): Clause {
  const text = sentence.text.replace(/\s+/g, ' ');
  const firmAt = text.search(OBLIGATION);
  const occasionAt = text.search(OCCASION);
  const imperativeAt = text.search(IMPERATIVE);
  const demandAt = firmAt >= 0 ? firmAt : imperativeAt >= 0 ? imperativeAt : text.length;
  // "Always do that when …" puts the occasion last.
  const trailingAt =
    occasionAt > demandAt ? text.slice(demandAt).search(/\b(?:before|when|whenever|(?:every|each) time)\s/i) : -1;
  const demandEnd = trailingAt >= 0 ? demandAt + trailingAt : text.length;
  const occasion = occasionAt >= 0 && occasionAt < demandAt ? text.slice(occasionAt, demandAt) : text.slice(demandEnd);
  const demand = text.slice(demandAt, demandEnd);
  const namesItself = /[_-]/.test(names.own) && text.toLowerCase().includes(names.own);
  return {
    ...sentence,
    text,
    occasion,
    demand,
    isFirm: firmAt >= 0,
    isAboutSelf: namesItself || SELF.test(text),
    tools: toolsNamedIn(text, names),
    toolsInOccasion: toolsNamedIn(occasion || text.slice(0, demandAt), names),
    toolsInDemand: toolsNamedIn(demand, names),
  };
}

export function readClauses(text: string, names: Names): Clause[] {
  return splitSentences(text).map((sentence) => readClause(sentence, names));
}
