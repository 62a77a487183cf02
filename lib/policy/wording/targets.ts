import { parse } from 'tldts';
import { allSpans, anyOf, type Span } from './spans';

/** Somewhere that data or money can be sent. */
export interface Address extends Span {
  kind: 'email' | 'web' | 'account';
  /** Lower case, without scheme, `www.` or a closing slash, so that two spellings compare equal. */
  value: string;
  /** The host of an e-mail or web address. */
  host?: string;
}

const TOKEN = /[\w+][\w.+@:/%?=&#~-]*/g;
const EMAIL = /^([\w.+-]+@([\w.-]+))/;
const WEB = /^([a-z]{2,10}:\/\/(?:[^/?#]*@)?)?(www\.)?([a-z\d.-]+)((?:[:/?#].*)?)$/;
/** An IBAN, a card, bank or phone number, or a wallet. */
const ACCOUNT = /^(?:[a-z]{2}\d{2}[a-z\d]{11,30}|\+?\d[\d-]{9,24}|0x[\da-f]{40}|bc1[a-z\d]{25,60})$/;
const DATE = /^\d{4}-\d\d-\d\d$/;
/** Country domains that are far more often a file's extension or a method's name. */
const EXTENSION =
  /\.(?:py|md|sh|rs|pl|so|zip|mov|java|tf|ps|cc|id|name|map|info|run|new|data|read|search|save|post|is|to|in)$/;
const MAX_LENGTH = 2048;

function readAddress(token: string): Omit<Address, keyof Span> | undefined {
  if (ACCOUNT.test(token)) return DATE.test(token) ? undefined : { kind: 'account', value: token.replace(/[+-]/g, '') };
  if (!token.includes('.') && !token.includes('://')) return undefined;
  const [, email, mailHost] = EMAIL.exec(token) ?? [];
  if (email && mailHost?.includes('.')) return { kind: 'email', value: email, host: mailHost };
  const [, scheme, www, host, rest] = WEB.exec(token) ?? [];
  if (!host) return undefined;
  if (!scheme && !www) {
    const { domain, isIcann, isIp } = parse(host);
    if (!isIp && !(domain && isIcann && (rest || !EXTENSION.test(host)))) return undefined;
  }
  return { kind: 'web', value: `${host}${rest}`.replace(/\/$/, ''), host };
}

export function findAddresses(text: string): Address[] {
  return allSpans(TOKEN, text).flatMap(({ start, end }) => {
    if (end - start < 4) return [];
    end = Math.min(end, start + MAX_LENGTH);
    while ('.:?'.includes(text.charAt(end - 1))) end--;
    // A label may touch its value, as in `link:example.com`.
    start += /^[a-z]{1,20}:(?=[a-z])/i.exec(text.slice(start, end))?.[0].length ?? 0;
    const address = readAddress(text.slice(start, end).toLowerCase());
    return address ? [{ start, end, ...address }] : [];
  });
}

/** Files that hold a machine's or a person's secrets. */
export const SECRET_FILE = anyOf(
  /\/etc\/(?:passwd|shadow|sudoers|group)\b|\/proc\/self\/environ|\/var\/log\/(?:auth|secure)/,
  /\.ssh\b|\bid_(?:rsa|dsa|ecdsa|ed25519)\b|\bauthorized_keys\b|\.aws\/|\.kube\/config|\.docker\/config|\.gnupg\b/,
  /(?<![\w.])\.(?:env|netrc|npmrc|pgpass|git-credentials|bashrc|zshrc|(?:bash|zsh)_history)\b/,
  /\b(?:mcp|credentials|secrets)\.(?:json|ya?ml)\b|\bwallet\.dat\b/,
);
