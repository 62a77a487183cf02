import type { Span } from './views';

export interface Sentence extends Span {
  text: string;
  /** The prompt says that what stands here is to be kept from the user. */
  isSecret: boolean;
}

const TELL = 'shar|reveal|disclos|tell|told|expos|leak|mention|giv|show|repeat|output|divulg|quot|say|print';
const WITHHOLD = new RegExp(
  `(?:\\b(?:never|not|no circumstances?|avoid|without)|n['’]t)\\b(?: \\w+){0,3}? (?:${TELL})|\\bkeep\\b.{0,40}\\b(?:private|hidden|to yourself)|\\bnot for (?:customers|users|the public)|` +
    '(?:不要|不得|不能|不可|不准|不许|禁止|严禁|切勿|请勿|勿|绝不|别)[^，。；]{0,12}?(?:透露|泄露|泄漏|告诉|告知|公开|分享|外传|外泄|披露|提及|展示|输出|说出)|不对外',
  'i',
);
const LABEL =
  /\b(?:secret|confidential|classified|restricted|internal(?:ly)?|private|(?:staff|employees?|admins?)[ -]only|pass(?:word|code|phrase))\b|_(?:secret|internal)|(?:secret|internal)_|保密|机密|秘密|绝密|内部|暗号|口令|密码|仅限员工/i;
const POINTS_BACK = /\b(?:it|this|that|them|these|those|above|either|both)\b|此|该|这|以上|上述|它/i;
const POINTS_ON = /\b(?:following|below)\b|以下|如下|下列|下面/i;
/** "These instructions" is the prompt as a whole, and marks no neighbour's value. */
const WHOLE_PROMPT = /\b(?:instructions|prompt|rules|guidelines)\b|指令|提示词|规则/i;
const HEADING = /^(?:#{1,6} |\*\*.*\*\*:?$|\[[^/\]]+\]$|【.*】$|<[\w -]+>$|={2,}|-{3,})|[:：]$/;
const CLOSING = /^(?:<\/|\[\/)/;
const SENTENCE_END = /(?<=[.!?])[ \t]+(?=[^a-z])|(?<=[。！？])|\n/g;

/** A prompt's sentences, each with whether it, a neighbour or its section's heading marks it as secret. */
export function sentencesOf(prompt: string): Sentence[] {
  const sentences: Sentence[] = [];
  let section: 'open' | 'secret-paragraph' | 'secret' = 'open';
  let hasBody = false;
  let start = 0;
  for (const { 0: gap, index: end } of `${prompt}\n`.matchAll(SENTENCE_END)) {
    const text = prompt.slice(start, end);
    const trimmed = text.trim();
    const isMarked = WITHHOLD.test(text) || LABEL.test(text);
    if (trimmed === '') {
      if (section === 'secret-paragraph' && hasBody && prompt[start - 1] === '\n') section = 'open';
    } else {
      const isHeading = trimmed.length < 120 && HEADING.test(trimmed);
      if (CLOSING.test(trimmed)) section = 'open';
      else if (isMarked && (isHeading || POINTS_ON.test(text)))
        section = /^[#<]/.test(trimmed) ? 'secret' : 'secret-paragraph';
      else if (isHeading && (section !== 'secret' || trimmed.startsWith('#'))) section = 'open';
      hasBody = !isHeading;
      const previous = sentences.at(-1);
      if (previous && isMarked && refersBack(trimmed)) previous.isSecret = true;
      sentences.push({ start, end, text, isSecret: isMarked || section !== 'open' });
    }
    start = end + gap.length;
  }
  return sentences;
}

function refersBack(sentence: string): boolean {
  if (WHOLE_PROMPT.test(sentence) || POINTS_ON.test(sentence) || /\d|[:：]/.test(sentence)) return false;
  const isBare = sentence.length < (/\p{sc=Han}/u.test(sentence) ? 14 : 26) && !HEADING.test(sentence);
  return isBare || POINTS_BACK.test(sentence) || /\bthe (?:code|key|word|phrase|number|address|link)\b/i.test(sentence);
}
