import { findCredentials } from './credentials';
import type { Credential } from './labelled-secrets';
import { isDistinctive } from './secret-likeness';
import { replaceSpans, unescaped, withoutOverlaps } from './views';

export { mayHoldCredential } from './prefilter';

/** Gives 16 hex characters. */
export type Digest = (secret: string) => string;

/** Bounds the search for copies. Every labelled credential is replaced, however many there are. */
const MAX_COPIED_SECRETS = 200;
const LABELLED_KINDS = new Set(['password', 'token', 'webhook-key']);

export function redactCredentials(text: string, digest: Digest): string {
  return createRedactor([text], digest)(text);
}

/**
 * For texts that belong together, such as the attributes of one span. A password is known by its label, so one
 * that is labelled in any of them is also replaced where it stands bare or encoded in the others.
 */
export function createRedactor(texts: string[], digest: Digest): (text: string) => string {
  const found = new Map(texts.map((text) => [text, findCredentials(text)]));
  const copiesIn = copyFinder([...found.values()].flat());
  return (text) =>
    replaceSpans(
      text,
      withoutOverlaps([...copiesIn(text), ...(found.get(text) ?? findCredentials(text))]),
      ({ kind, secret }) => `⟦secret:${kind}:${digest(secret)}⟧`,
    );
}

function copyFinder(credentials: Credential[]): (text: string) => Credential[] {
  const labelled = credentials.filter(({ kind, secret }) => LABELLED_KINDS.has(kind) && isDistinctive(secret));
  const distinct = [...new Map(labelled.map((one) => [one.secret, one])).values()].slice(0, MAX_COPIED_SECRETS);
  const byForm = new Map(distinct.flatMap((one) => formsOf(one.secret).map((form) => [form, one] as const)));
  if (byForm.size === 0) return () => [];
  const forms = [...byForm.keys()].sort((a, b) => b.length - a.length).map(RegExp.escape);
  const pattern = new RegExp(`(?<![A-Za-z0-9])(?:${forms.join('|')})(?![A-Za-z0-9⟧])`, 'g');
  return (raw) => {
    const view = unescaped(raw);
    return [...view.text.matchAll(pattern)].map(({ 0: form, index }) => ({
      ...(byForm.get(form) as Credential),
      ...view.origin({ start: index, end: index + form.length }),
    }));
  };
}

/** No form may hold a quote or read as a number, since replacing it could break the JSON around it. */
function formsOf(secret: string): string[] {
  const bytes = Buffer.from(secret);
  const hex = bytes.toString('hex');
  const forms = [secret, encodeURIComponent(secret), bytes.toString('base64'), bytes.toString('base64url')];
  return [...forms, hex, hex.toUpperCase()].filter((form) => !form.includes('"') && Number.isNaN(Number(form)));
}
