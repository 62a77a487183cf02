import type { Span } from './views';

export interface Credential extends Span {
  kind: string;
  /** The value itself, free of escapes and encodings. */
  secret: string;
}

const PASSWORD_LABEL = 'pass(?:word|wd|phrase)|pwd|[_.]pass|密码|口令';
const TOKEN_LABEL =
  'secret|token|(?:api|access|secret|private|account|auth|app|master|signing|encryption|subscription)[_ -]?key|密钥|秘钥|令牌';
const PRINTABLE = '[!#-&(-[\\]-_a-~]';
const BARE = '[!#-%(-+\\--:=?-[\\]^_a-~]';

/** A bare value after a quoted name is a JSON number or literal, and a marker in its place would break the JSON. */
const ASSIGNMENT = new RegExp(
  `(?:(${PASSWORD_LABEL})|${TOKEN_LABEL})(?:` +
    `["'*]{0,2} {0,8}(?:=>|:=|[:=：是为]|(?<= )is(?= )):?\\*{0,2} {0,8}(["'\`“])(?![,:}\\]])((?:(?!\\2)[!#-~]){6,512})(?:\\2|”)|` +
    `\\*{0,2} {0,8}(?:[:=：是为>]|(?<= )is(?= ))[:：]?\\*{0,2} {0,8}(${BARE}{6,512}))`,
  'dgi',
);
const URL_PASSWORD = new RegExp(
  `://(?:(?![:/@])${PRINTABLE}){0,128}:((?:(?![/?])${PRINTABLE}){1,256})@(?=[\\w[])`,
  'dg',
);
const AUTHORIZATION = /(?:authorization["']? {0,2}[:=] {0,2}["']?(?:(basic|[a-z]{3,8}) )?|bearer )([\w.~+/-]{8,}=*)/dgi;
const WEBHOOK =
  /(?:hooks\.slack\.com\/services\/\w{1,20}\/\w{1,20}|\/api\/webhooks\/\d{1,24}|\/bot\/v2\/hook)\/([\w-]{20,})/dg;
const PRIVATE_KEY =
  /-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:\s{1,4}[\w-]{4,20}: [\w ,.-]{1,80}){0,4}((?:\s{0,40}[A-Za-z0-9+/=]{16,}(?![A-Za-z0-9+/=]))+)(?:((?:\s{1,40}[A-Za-z0-9+/=]{1,15}){0,2})\s{0,40}-----END [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----)?/g;

/** Matches wherever a pattern above could, in escaped text and in UTF-8 bytes read as latin1 too. */
export const LABEL_HINT =
  /(?:pass(?:word|wd|phrase)?|pwd|secret|token|key)(?:[\\"'* ]*(?:[:=>\x80-\uffff]|u[0-9a-f]{4})|\** +is )|bearer |authorization[\\"' :=]|webhooks|\/hook|slack\.com|key-----|key block/i;
export const CHINESE_LABELS = ['密码', '口令', '密钥', '秘钥', '令牌'];

const PLACEHOLDER =
  /your|example|placeholder|redacted|changeme|dummy|x{5}|\*{3}|\.{3}|^[$%<{[(]+[a-z_{ ][\w .{}-]*[%>})\]]+s?$|^\$[A-Z_]+\d?$|^(?:pass(?:word)?|pwd|secret)$/i;
const CODE_OR_PATH =
  /^[a-z_$][\w$.]*[([](?:[\w$.,]*[)\]]|$)|^[a-z_]+(?:\.[a-z_]+\d?)+$|^(?:~|\.{1,2})?\/[\w.-]+\/|:\/\/|^arn:|^\d{4}-\d\d-\d\d/i;
/** Cursors and coins are called tokens too. */
const OTHER_TOKEN =
  /(?:page|next|prev|continuation|cursor|sync|pagination|idempotency|request|client|resume|cancel)[_ -]?$/i;

/** Mixed enough to be no word, name or number, so that it is the same secret wherever it stands. */
export function isDistinctive(value: string): boolean {
  return value.length >= 6 && /[a-z]/i.test(value) && /[\d!@#$%^&*+?]/.test(value) && Number.isNaN(Number(value));
}

function looksReal(value: string, isPassword: boolean, isAssigned: boolean): boolean {
  if (PLACEHOLDER.test(value) || CODE_OR_PATH.test(value)) return false;
  if (!isPassword) return value.length >= 12 && (isDistinctive(value) || /^(?:[a-z]{0,3}[A-Z]){8}.*[a-z]/.test(value));
  if (isDistinctive(value)) return !/^\d+[-+]?(?:char|digit|letter)/i.test(value);
  return isAssigned && value.length >= 8 && !/pass|pwd|required|string|hidden|optional|undefined/i.test(value);
}

function groupOf(match: RegExpExecArray, group: number, kind: string, secret = match[group] ?? ''): Credential {
  const [start, end] = match.indices?.[group] ?? [0, 0];
  return { kind, secret, start, end };
}

function assigned(match: RegExpExecArray): Credential[] {
  const [whole, passwordLabel, , quoted, bare = ''] = match;
  const value = quoted ?? bare.replace(/[.:)\]}*]{1,8}$/, '');
  const isAssigned = quoted !== undefined || /^\w+=/.test(whole);
  if (!looksReal(value, passwordLabel !== undefined, isAssigned)) return [];
  const before = match.input.slice(Math.max(0, match.index - 16), match.index);
  if (/^token/i.test(whole) && (OTHER_TOKEN.test(before) || value.startsWith('0x'))) return [];
  const credential = groupOf(match, quoted ? 3 : 4, passwordLabel ? 'password' : 'token', value);
  return [{ ...credential, end: credential.start + value.length }];
}

function authorization(match: RegExpExecArray): Credential[] {
  const [, scheme, value = ''] = match;
  const password =
    scheme?.toLowerCase() === 'basic' && /^[ -9;-~]*:([ -~]+)$/.exec(Buffer.from(value, 'base64').toString())?.[1];
  if (password) return [groupOf(match, 2, 'password', password)];
  const token = value.replace(/\.$/, '');
  const credential = groupOf(match, 2, 'token', token);
  return looksReal(token, false, true) ? [{ ...credential, end: credential.start + token.length }] : [];
}

/** Credentials known by what stands beside them, in text that is free of escapes. */
export function labelledSecrets(text: string): Credential[] {
  const each = (pattern: RegExp, read: (match: RegExpExecArray) => Credential[]): Credential[] =>
    [...text.matchAll(pattern)].flatMap(read);
  return [
    ...each(PRIVATE_KEY, ({ 0: whole, 1: body = '', 2: tail = '', index }) => [
      { kind: 'private-key', secret: (body + tail).replace(/\s/g, ''), start: index, end: index + whole.length },
    ]),
    ...each(URL_PASSWORD, (match) => (PLACEHOLDER.test(match[1] ?? '') ? [] : [groupOf(match, 1, 'password')])),
    ...each(WEBHOOK, (match) => [groupOf(match, 1, 'webhook-key')]),
    ...each(AUTHORIZATION, authorization),
    ...each(ASSIGNMENT, assigned),
  ];
}
