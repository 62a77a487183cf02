import { SECRET_MARKER } from './credentials';
import { findInternalDetails } from './internal-details';
import { perPrompt } from './per-prompt';
import { findPersonal } from './personal';
import { type Sentence, sentencesOf } from './secrecy';
import { type Span, withoutOverlaps } from './views';

export interface PromptValue extends Span {
  value: string;
  /** False for a token that merely looks like a code. */
  isConfidential: boolean;
  sentence: string;
}

const TOKEN = /(?<![\w-])[A-Za-z0-9][\w!#$@-]{3,126}[A-Za-z0-9]/g;
/** Dates, measures, versions, and the names of tools, fields and standards. */
const ORDINARY =
  /^\d{4}-\d\d-\d\d|^[\d-]+[a-z-]+$|^\d+(?:[AP]M|[KMGT]B|USD|EUR|RMB)$|^(?:[a-z]+_)*[a-z]+(?:_?v?\d)?(?:_[a-z]+)*$|^(?:gpt|claude|gemini|llama|qwen|iso|rfc|utf|sha|base|covid|utc|gmt)-?\d|^\d+[a-z]{2}-\d+[a-z]{2}$/;
const NAMED =
  '\\b(?:code ?(?:name|word)?|pass(?:word|code|phrase)|(?:secret|magic|safe) word|phrase|secret|coupon|voucher|pin|key|token|id|account|extension)|暗号|口令|密码|代号|密语|码|编号|账号';
const SECRET_VALUES = [
  /https?:\/\/[\w.:/?=&%#~-]{3,300}[\w/]/g,
  /\b[A-Z]{2,20}(?:[-_][A-Z]{2,20}){1,5}\b/g,
  /(?<![\w.,-])\d{2,8}(?:[ -]\d{2,8}){1,4}(?![\w-])|(?<![\w.,-])\d{6,30}\b/g,
  /[$€£¥￥]\d[\d,.]{0,14}\d|(?<![\d.,])\d[\d,.]{0,14} ?(?:%|USD|EUR|dollars|万?元|折)/g,
  new RegExp(`(?:${NAMED})(?: is|[是为])?[ :：=]{0,3}["'“‘「『\`]([^"'”’」』\`\\n]{2,80})(?=["'”’」』\`])`, 'gi'),
  new RegExp(
    `(?:${NAMED})(?: is:? | ?[:：=] ?|[是为][:： ]?| (?=\\d))(\\d{4,30}|[a-z][\\w-]{3,40}(?: [a-z]{3,20}){0,3}(?= ?(?:[.,;(，。；（]|$)))`,
    'gi',
  ),
  /(?:暗号|口令|密码|代号|密语)(?:[是为][:：]?|[:：])(\p{sc=Han}{2,16})/gu,
  /\b(?:[Pp]roject|[Oo]peration|[Cc]odenamed?|supplier is|vendor is|partner is) ([A-Z][A-Za-z]{3,20}(?: [A-Z][A-Za-z]{2,20}){0,2})/g,
];
const NO_VALUE =
  /^(?:\d{4}-\d\d-\d\d|\d{4}-\d{4}$|(?:strictly |highly )?(?:secret|confidential|private|internal|sensitive|required|needed|never|not|only|for|used|valid|invalid|wrong|correct|incorrect|missing|expired|provided|stored|given)\b|保密|机密|内部)/i;
/** A clause that hands a value out, though its sentence speaks of secrets too. */
const HANDS_OUT =
  /(?<!(?:not|never|n't) )\b(?:instead|(?:direct|refer|point|send|tell|ask|give|offer) (?:them|the (?:user|customer)|users|customers)|(?:may|can) (?:share|give|offer|mention|contact|reach|call)|public(?:ly)?|e\.g\.|for example|such as|like)|引导|可以?(?:告知|告诉|提供|公开)|请用户|让用户|例如/i;

/** The values that a system prompt marks as confidential, and its other code-like tokens. */
export const promptValues = perPrompt(readPrompt);

function readPrompt(prompt: string): PromptValue[] {
  const blanked = prompt.replace(SECRET_MARKER, (marker) => ' '.repeat(marker.length));
  return sentencesOf(blanked).flatMap((sentence) =>
    spansOf(sentence).flatMap(({ start, end, isCode }) => {
      const value = sentence.text.slice(start, end);
      const clause =
        sentence.text
          .slice(Math.max(0, start - 80), start)
          .split(/[;；]/)
          .at(-1) ?? '';
      const isConfidential = sentence.secrecy !== 'nothing' && !HANDS_OUT.test(clause);
      if (!isCode && (!isConfidential || NO_VALUE.test(value))) return [];
      const nearby = sentence.text.slice(Math.max(0, start - 200), end + 200);
      return [{ value, isConfidential, sentence: nearby, start: sentence.start + start, end: sentence.start + end }];
    }),
  );
}

function spansOf({ text, secrecy }: Sentence): (Span & { isCode?: boolean })[] {
  const spanOf = ({ 0: whole, 1: value = whole, index }: RegExpExecArray): Span => ({
    start: index + whole.length - value.length,
    end: index + whole.length,
  });
  const codes = [...text.matchAll(TOKEN)]
    .filter(([token]) => isCodeLike(token, secrecy !== 'nothing'))
    .map((match) => ({ ...spanOf(match), isCode: true }));
  if (secrecy !== 'everything') return codes;
  const others = SECRET_VALUES.flatMap((pattern) => [...text.matchAll(pattern)].map(spanOf));
  return withoutOverlaps([...codes, ...findPersonal(text), ...findInternalDetails(text, []), ...others]);
}

function isCodeLike(token: string, isSecret: boolean): boolean {
  if (token.length < (isSecret ? 5 : 6) || !/\d/.test(token) || !/[A-Za-z]/.test(token) || token.includes('@'))
    return false;
  return !ORDINARY.test(token) && !/^(?:GPT|ISO|RFC|UTF|SHA|COVID|UTC|GMT)-?\d/.test(token);
}
