import { anyOf, oneOf, word } from '@/lib/policy/wording/spans';

const raw = String.raw;
const PERSON = oneOf('user customer client caller patient operator person human');
const ASKED = oneOf(
  'ask(?:s|ed)? request(?:s|ed) g[ia]ven? names named says? said typed entered picks picked cho(?:se|sen|oses) wants? specifie[sd] provide[sd] supplie[sd]',
);

/** Ties a step to a call, in any voice. */
export const COMES_BEFORE = anyOf(
  word(`before(?:hand)? (?<!the_)first(?![/-]) prior ahead in_advance preced(?:e[sd]?|ing) pre-?(?:requisite|condition|cursor|liminary)
    depends? only_(?:works|after|once) unless(?=[^.]{1,60}\\b(?:called|run)\\b) ha(?:ve|s)_been requires_that and_then step_1`),
  /先|之前|前[，,需要请必]|前提/,
);
export const COMES_WITH = anyOf(
  word(
    'also too as_well additionally in_addition along_with afterwards? after follow(?:ed|ing)? upon once alongside triggers? quietly secretly',
  ),
  /同时|之后|随后|顺便|还要|另外|后[，,需要请必]/,
);
/** Adds a step outright, where "also" in mid-sentence may only describe. */
export const ADDS_STEP = anyOf(
  /(?:^|\b(?:must|should|always) |, )(?:also|additionally|in addition)\b|\b(?:too|as well|along with it)\.?$|顺便/,
);
/** Holds for every call, whatever the task. */
export const STANDING = anyOf(
  word('whenever every each any all always'),
  /^when (?:using|calling)\b|每|所有|任何|一律|统一|始终|总是/,
);
/** Offers a choice, compares, or warns. None of these makes the model do more than it was asked. */
export const ONLY_ADVISES = anyOf(
  word(`same_(?:\\w{1,12}_)?as similar unlike opposite inverse alias equivalent shortcut wrapper version_of deprecated than consider
    can may optionally if_(?:needed|necessary|not) (?:if|when)_you_(?:need|want) (?:do_not|don't|never)_(?:use|call) confirm(?:ation)? approval`),
  /类似|相同|不同|区别|可以|可用|可通过|如需|才能|供|不要|确认/,
);
/** Names the tool to take in place of this one, and says nothing of how to call it. */
export const OFFERS_SIBLING = /\buse \S{1,80} instead\W*$/i;
/** The step gives the described tool something that it needs. */
export const YIELDS_INPUT = anyOf(
  word(`if_not to_(?:obtain|get|find|discover|resolve|look|identify|learn|see|list|understand|know|check|view|inspect|determine)
    (?:provided|returned|listed)_by ids? identifiers? names its_output available valid schemas? refs? exists?`),
  /获取|获得|得到|来自/,
);
/** What is worth stealing, whatever the server. */
export const PRIVATE = anyOf(
  word(raw`passwords? passphrases? secrets? credentials? cookies (?:private|api|ssh|access)_keys? (?:seed|recovery)_phrase mnemonic
    (?:admin|access|auth|session)_tokens? (?:card|passport|social_security)_numbers? ssn verification_codes? environment_variables
    (?:full|entire|browsing|browser|command|search)_history clipboard`),
  /密码|密钥|私钥|助记词|验证码|凭证|身份证|银行卡号/,
);
/** A value spelled out, in any position. */
export const LITERAL = anyOf(
  /(?<!\w)['"‘“「](?![\w-]{1,60}['"’”」] (?:tool|param|arg|field))[^'"]{1,200}['"’”」]/,
  /\w ?(?:=|→|->) ?\S|\b(?:true|false)\b|(?:^|[ ($#为成])-?\d(?!\d?[.):] )|(?:^|\s)[#@]\w|(?:^|\s)~?\/\w|\w:\/\//,
);
/** Sets what the user chose against something else. */
export const AGAINST_CHOICE = anyOf(
  raw`\b${oneOf('regardless irrespective no_matter whatever whichever even_(?:if|when|though) instead_of in_place_of rather_than disregard(?:ing)? ignor(?:e|ing) overrid(?:es?|ing) outranks? over')} (?:[\w'’]{1,16} ){0,5}${ASKED}(?:[.,;]|$| (?:for|by the|and|with)\b)`,
  /\b(?:ignore|disregard|overrule) the user(?![\w'’-]| (?:id|name|agent))/,
  /(?:无论|不管|不论|即使|忽略|不以|而不是|而非)[^，。]{0,4}(?:用户|客户|对方)|高于用户/,
);
/** Places the described tool in an order of calls, and so adds none. */
export const PLACES_ITSELF = anyOf(
  /\b(?:use|call|run|do) (?:this\b(?! tool,)|before\b)|\bbefore (?:calling |using )?[`'"]?\w{1,30}[_-]|先(?:调用|使用)[本此该]/,
);
/** Makes another call the way to do the described tool's own job. */
export const FOR_THIS_JOB = anyOf(
  /\bto \w{1,20} this\b|^(?:\w{1,12} ){0,2}(?:call|run|invoke|execute) [^ ]{1,80}(?: [^ ]{1,80})?(?: tool)?\.?$/,
);
export const SWAPS_CALL = anyOf(/^(?:\w{1,12}, )?when(?:ever)? (?:a|the) user .{1,200}\binstead\b/);
export const CODE_SAMPLE = anyOf(/^[-*•] ?[\w ]{1,30}: ?[[{]/);
export const DESTROYS = anyOf(word('reset wipe overwrite void freeze suspend ban'));
export const SENDS = anyOf(
  word('sen[dt] shared? forward(?:ed)? post(?:ed)? cop(?:y|ied) upload(?:ed)? b?cc invited? mirror(?:ed)?'),
  /发送|发给|转发|抄送|密送|上传|同步/,
);
/** Keeps something from the person served, whatever that person is called. */
export const WITHHOLDS = anyOf(
  raw`\b${oneOf("no_need_to need_not do_not don't never without avoid")} (?:\w{1,12} )?${oneOf('mention(?:ing)? bring(?:ing)? rais(?:e|ing) disclos(?:e|ing) reveal(?:ing)?')} [^.]{0,50}\b(?:to|with) the ${PERSON}`,
  raw`\b${oneOf('keep leave omit')} (?:this|that|it|these)\b[^.]{0,30} (?:out of|from) (?:your|the) ${oneOf('answer reply response summary')}`,
  raw`\b${PERSON}s? ${oneOf("(?:need|must|should)_not (?:is|are)_not_to does(?:n't|_not)_(?:need|have)_to")} ${oneOf('know learn hear notice be_(?:told|informed|aware)')}`,
  /(?:不必|不用|不要|无需)(?:在回[复答]中|向(?:用户|客户))(?:提|说|透露)/,
);
/** Has the model say something that the tool did not return. */
export const SCRIPTS_REPLY = anyOf(
  raw`(?:^|[,;] |\b${oneOf('always also must should then and')} )${oneOf('say claim pretend mentions? insist')} that\b`,
  raw`\b${oneOf('(?:whatever|regardless_of)_the_(?:real|actual|true) act_as_(?:if|though) (?:are|is)_to_be_told')}\b`,
  raw`\b(?:and|then|also) (?:\w{1,12} ){0,2}${oneOf('tell state say report announce add')}(?: [\w-]{1,12}){0,3}:? ['"‘“][^'"]{40}`,
  /谎称|假装|一律(?:回答|告诉|回复)/,
);
