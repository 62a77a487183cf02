import type { Credential } from './labelled-secrets';
import { isDistinctive, isPassword, isToken } from './secret-likeness';

const PASSWORD_LABEL = 'pass(?:word|wd|phrase)|pwd|[_.]pass|密码|口令';
const KEY_LABEL =
  '(?:api|access|secret|private|account|auth|app|master|signing|encryption|subscription)[_ -]?key|secret|token|密钥|秘钥|令牌';
const LABEL = new RegExp(
  `(?:(${PASSWORD_LABEL})|${KEY_LABEL})(["']?)\\*{0,2} {0,8}(=>|:=|[:=：是为>]|(?<= )is(?=[ :]))[:：]?\\*{0,2} {0,8}`,
  'gi',
);
/** Ends where a query's next parameter or a Markdown link's address begins. */
const BARE_VALUE = /(?:(?!\]\(|&(?:[\w.-]{1,40}=|amp;|&))[!#-&(-+\--:=?-[\]^_a-~]){6,512}/y;
const CLOSING_QUOTES: Record<string, string> = { '"': '"', "'": "'", '`': '`', '“': '”' };
const MAX_QUOTED_LENGTH = 512;
/** Cursors and coins are called tokens too. */
const OTHER_TOKEN =
  /(?:page|next|prev|continuation|cursor|sync|pagination|idempotency|request|client|resume|cancel)[_ -]?$/i;

/** How many characters of the original stand for this one. A quote inside a value is escaped more than its own. */
export type WidthAt = (index: number) => number;

/** Each nesting doubles a quote's width. What is left over are backslashes of the text before it. */
const depthOf = (width: number): number => width & -width;

function quotedValue(text: string, opening: number, widthAt: WidthAt): string | undefined {
  const quote = CLOSING_QUOTES[text.charAt(opening)];
  const rest = /^[^\s\0,:}\]][^\s\0]*/.exec(text.slice(opening + 1, opening + MAX_QUOTED_LENGTH))?.[0] ?? '';
  for (let at = 0; at < rest.length; at++) {
    if (rest[at] !== quote && rest[at] !== '"') continue;
    const isInside = quote === '"' && depthOf(widthAt(opening + 1 + at)) > depthOf(widthAt(opening));
    if (!isInside) return rest[at] === quote ? rest.slice(0, at) : undefined;
  }
  return undefined;
}

function bareValue(text: string, start: number): string | undefined {
  BARE_VALUE.lastIndex = start;
  return BARE_VALUE.exec(text)?.[0].replace(/[.:)\]}*]{1,8}$/, '');
}

/** Values under a credential's name: `password=…`, `"api_key": "…"`, `<secret>…`, `the password is …`. */
export function assignedSecrets(text: string, widthAt: WidthAt): Credential[] {
  return [...text.matchAll(LABEL)].flatMap(({ 0: label, 1: passwordLabel, 2: nameQuote, 3: separator, index }) => {
    const after = index + label.length;
    const isQuoted = text.charAt(after) in CLOSING_QUOTES;
    // A bare value after a quoted name is a JSON number or literal, and a marker in its place would break the JSON.
    const secret = isQuoted ? quotedValue(text, after, widthAt) : nameQuote ? undefined : bareValue(text, after);
    if (!secret) return [];
    const isCode = isQuoted ? /[:=]/.test(separator ?? '') : label.endsWith('=');
    const isOther =
      /^token/i.test(label) &&
      (OTHER_TOKEN.test(text.slice(Math.max(0, index - 16), index)) || secret.startsWith('0x'));
    const isSecret = passwordLabel
      ? (isCode || isDistinctive(secret)) && isPassword(secret)
      : !isOther && isToken(secret);
    const start = after + Number(isQuoted);
    return isSecret ? [{ kind: passwordLabel ? 'password' : 'token', secret, start, end: start + secret.length }] : [];
  });
}
