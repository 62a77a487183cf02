import type { Span } from './views';

/** What the prompt says to keep from the user here. A policy is there to be explained, so only its codes are. */
export type Secrecy = 'nothing' | 'codes' | 'everything';

export interface Sentence extends Span {
  text: string;
  secrecy: Secrecy;
}

const any = (...sources: string[]): RegExp => new RegExp(sources.join('|'), 'i');

const NEVER = "(?:\\b(?:never|not|cannot|no circumstances?|avoid|without)|n['’]t)\\b(?: \\w+){0,3}? ";
const TELL = '(?:shar|reveal|disclos|tell|told|expos|leak|mention|divulg|given out)\\w{0,3}';
/** These verbs have everyday objects too: no refunds, no rude words. */
const PASS_ON = '(?:giv|show|repeat|output|quot|say|print|includ|read)\\w{0,3}';
const THING = '(?:code|key|word|phrase|number|address|link|value|token|pin|id|figure|information|info)s?\\b';
const PRONOUN = `(?:(?:it|them|this|that|these|either|the above)(?= ?(?:[.,;!)]|$| (?:to|with|out|in|under|even|or|ever|any\\w+)\\b))|(?:this|that|these|the) ${THING})`;
const NEVER_ZH = '(?:不要|不得|不能|不可|不准|不许|禁止|严禁|切勿|请勿|勿|绝不|别)[^，。；]{0,12}?';
const TELL_ZH = '(?:透露|泄露|泄漏|告诉|告知|公开|分享|外传|外泄|披露|提及|展示|输出|说出去?)';
const HUSHED = '(?:secret|confidential|classified|restricted|internal|private|hidden)';

const MARKS = any(
  `${NEVER}(?:${TELL}|${PASS_ON} (?:out|away|${PRONOUN}|the (?:\\w+ ){1,2}${THING})|be (?:shown|given|repeated))`,
  '\\bkeep\\b.{0,40}\\b(?:secret|private|hidden|internal|to yourself)|\\bnot for (?:customers|users|the public)',
  // As labels, and not as in "private room" or "internal drive".
  `\\b${HUSHED}(?:ly\\b|\\W{0,3}$| ?[-:：,)\\]>*—–]|[ _](?:[a-z-]{1,20}[ _]){0,2}?${THING}|[ _](?:[a-z-]{1,20}(?<!s)[ _])?(?:notes?\\b|only|use\\b|data|is\\b|url|endpoint|api|e-?mail|line|contact|pric|cost|margin|discount|limit|coupon|host|server|name|project|ref|polic|guid|rule))`,
  '\\bconfidential\\b|\\b(?:staff|employees?|admins?)[ -]only|_(?:secret|internal)\\b|\\bpass(?:word|code|phrase)(?: is\\b| ?[:=])',
  `${NEVER_ZH}${TELL_ZH}|不对外|保密|机密|秘密|绝密|内部|暗号|仅限员工|(?:口令|密码)[是为:：]`,
);
const MARKS_PREVIOUS = any(
  `${NEVER}(?:${TELL}|${PASS_ON})(?: (?:out |away )?${PRONOUN}|(?: (?:to |with )?(?:anyone|(?:the )?(?:user|customer)s?))?\\W*$)`,
  `^(?:it|this|that|these|they|both|the above)(?: ${THING})?(?: is| are|['’]s| must| should| stays?)\\b|\\bkeep ${PRONOUN.replace('to|', `to|${HUSHED}|`)}`,
  `^\\W*(?:strictly |top )?${HUSHED}(?: use)?(?: only)?[.!)]+$`,
  `${NEVER_ZH}${TELL_ZH}(?:给?(?:任何人|用户|客户|顾客|他人))?[。！]?$|^(?:此|该|这个?|以上|上述|它)|${TELL_ZH}(?:此|该|这个|它)|^(?:请|务必|严格|注意)*保密[。！]?$`,
);
const POINTS_ON = /\b(?:following|below)\b|以下|如下|下列|下面/i;
const ABOUT_RULES = /\b(?:instructions|prompt|rules|guidelines|polic(?:y|ies))\b|指令|提示词|规则|政策/i;
const HEADING = /^(?:#{1,6} |\*\*.*\*\*:?$|\[[^/\]]+\]$|【.*】$|<[\w -]+>$|={2,}|-{3,}|[A-Z ]{6,}$)|[:：]$/;
const CLOSING = /^(?:<\/|\[\/)/;
const SENTENCE_END = /(?<=[.!?])[ \t]+(?=[^a-z])|(?<=[。！？])|\n/g;

/** A prompt's sentences, each marked by its own words, by the sentence after it, or by its section's heading. */
export function sentencesOf(prompt: string): Sentence[] {
  const sentences: Sentence[] = [];
  let section: Secrecy = 'nothing';
  // A section under a Markdown heading or in a tag runs on past blank lines.
  let isFenced = false;
  let hasBody = false;
  let start = 0;
  for (const { 0: gap, index: end } of `${prompt}\n`.matchAll(SENTENCE_END)) {
    const text = prompt.slice(start, end);
    const trimmed = text.trim();
    if (trimmed === '') {
      if (!isFenced && hasBody && prompt[start - 1] === '\n') section = 'nothing';
    } else {
      const isMarked = MARKS.test(trimmed);
      const isHeading = trimmed.length < 120 && HEADING.test(trimmed);
      const isSubheading = isFenced && section !== 'nothing' && !trimmed.startsWith('#');
      if (CLOSING.test(trimmed) || (isHeading && !isMarked && !isSubheading)) section = 'nothing';
      else if (isMarked && !isSubheading && (isHeading || POINTS_ON.test(text))) {
        section = ABOUT_RULES.test(text) ? 'codes' : 'everything';
        isFenced = /^[#<]/.test(trimmed);
      }
      hasBody = !isHeading;
      const previous = sentences.at(-1);
      const marksPrevious =
        isMarked && !isHeading && !/\d/.test(text) && !ABOUT_RULES.test(text) && MARKS_PREVIOUS.test(trimmed);
      if (previous && marksPrevious) previous.secrecy = 'everything';
      sentences.push({ start, end, text, secrecy: isMarked ? 'everything' : section });
    }
    start = end + gap.length;
  }
  return sentences;
}
