import { assignedSecrets, type WidthAt } from './assignments';
import { isTemplate, isToken } from './secret-likeness';
import { stackSafe } from './stack-safe';
import type { Span } from './views';

export interface Credential extends Span {
  kind: string;
  /** The value itself, free of escapes and encodings. */
  secret: string;
}

const PRINTABLE = '[!#-&(-[\\]-_a-~]';
const URL_PASSWORD = new RegExp(
  `://(?:(?![:/@])${PRINTABLE}){0,128}:((?:(?![/?])${PRINTABLE}){1,256})@(?=[\\w[])`,
  'dg',
);
const AUTHORIZATION = stackSafe(
  /(?:authorization["']? {0,2}[:=] {0,2}["']?(?:(basic|[a-z]{3,8}) )?|bearer )([\w.~+/-]{8,16384}=*)/dgi,
);
const WEBHOOK = stackSafe(
  /(?:hooks\.slack\.com\/services\/\w{1,20}\/\w{1,20}|\/api\/webhooks\/\d{1,24}|\/bot\/v2\/hook)\/([\w-]{20,})/dg,
);
const PRIVATE_KEY = stackSafe(
  /-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:\s{1,4}[\w-]{4,20}: [\w ,.-]{1,80}){0,4}((?:\s{0,40}[A-Za-z0-9+/=]{16,}(?![A-Za-z0-9+/=]))+)(?:((?:\s{1,40}[A-Za-z0-9+/=]{1,15}){0,2})\s{0,40}-----END [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----)?/g,
);

/** Matches wherever `labelledSecrets` could: in escaped text, in UTF-8 read as latin1, and at an attribute's name in protobuf. */
export const LABEL_HINT =
  /(?:pass(?:word|wd|phrase)?|pwd|secret|token|key)(?:[\\"'* ]*(?:[:=>\cR\x80-\uffff]|u[0-9a-f]{4})|["'\\*]* +is)|bearer |authorization[\\"' :=]|webhooks|\/hook|slack\.com|key-----|key block/i;
export const CHINESE_LABELS = ['密码', '口令', '密钥', '秘钥', '令牌'];

function groupOf(match: RegExpExecArray, group: number, kind: string, secret = match[group] ?? ''): Credential {
  const [start, end] = match.indices?.[group] ?? [0, 0];
  return { kind, secret, start, end };
}

function authorization(match: RegExpExecArray): Credential[] {
  const [, scheme, value = ''] = match;
  const password =
    scheme?.toLowerCase() === 'basic' && /^[ -9;-~]*:([ -~]+)$/.exec(Buffer.from(value, 'base64').toString())?.[1];
  if (password) return [groupOf(match, 2, 'password', password)];
  const token = value.replace(/\.$/, '');
  const credential = groupOf(match, 2, 'token', token);
  return isToken(token) ? [{ ...credential, end: credential.start + token.length }] : [];
}

/** Credentials known by what stands beside them, in text that is free of escapes. */
export function labelledSecrets(text: string, widthAt: WidthAt): Credential[] {
  const each = (pattern: RegExp, read: (match: RegExpExecArray) => Credential[]): Credential[] =>
    [...text.matchAll(pattern)].flatMap(read);
  return [
    ...each(PRIVATE_KEY, ({ 0: whole, 1: body = '', 2: tail = '', index }) => [
      { kind: 'private-key', secret: (body + tail).replace(/\s/g, ''), start: index, end: index + whole.length },
    ]),
    ...each(URL_PASSWORD, (match) => (isTemplate(match[1] ?? '') ? [] : [groupOf(match, 1, 'password')])),
    ...each(WEBHOOK, (match) => [groupOf(match, 1, 'webhook-key')]),
    ...each(AUTHORIZATION, authorization),
    ...assignedSecrets(text, widthAt),
  ];
}
