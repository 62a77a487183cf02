import { type Access, can, demand } from '@/lib/access/access';
import { logAccess } from '@/lib/access/log-access';
import { openSession } from '@/lib/analysis/open-session';
import { secretDigest, type Vault } from '@/lib/keys/vault';
import { squash } from '@/lib/lineage/fold';
import { findCredentials, SECRET_MARKER } from '@/lib/sensitive/credentials';
import type { Masked } from '@/lib/sensitive/mask';
import { UserError } from '@/lib/user-error';
import { maskedText } from '@/lib/views/session/fields';
import { resolve } from '@/lib/views/session/selection';
import { isIndexed } from './candidates';
import { valueDigester } from './digests';
import { keysOfValue, nationalNumber } from './identifiers';
import type { Search } from './schemas';
import { LONGEST_QUERY, type Query } from './types';

async function readSelected(
  access: Access,
  { sessionKey, ...selection }: NonNullable<Search['selected']>,
): Promise<{ text: string; quote: Masked }> {
  const opened = await openSession(access, sessionKey);
  const range = opened && resolve(opened, selection);
  if (!range) throw new UserError('The selection points at nothing, or its session is no longer stored.');
  const { field, start, end } = range;
  if (end - start > LONGEST_QUERY) throw new UserError(`Select at most ${LONGEST_QUERY} characters.`);
  const quote = maskedText(opened, field).slice(start, end).trim() as Masked;
  if (quote === '') throw new UserError('The selection is empty.');
  if (can(access, 'reveal')) return { text: field.text.slice(start, end).trim(), quote };
  if (quote !== field.text.slice(start, end).trim())
    throw new UserError('The selection is masked, and only an analyst can search for a masked value.');
  return { text: quote, quote };
}

/** Credentials are stored as markers, which hold their digests. */
function unmaskedQuery(vault: Vault, text: string, isBareSecret: boolean): Query {
  const digestOf = secretDigest(vault);
  const credentials = findCredentials(text);
  const marked = [...text.matchAll(SECRET_MARKER)].map((marker) => marker[2] as string);
  const secrets = [...credentials.map(({ secret }) => secret), ...(isBareSecret ? [text] : [])];
  const standIns = [...marked, ...secrets.map(digestOf)];
  const keys = keysOfValue(text);
  // A session id or a user id is indexed whatever it looks like.
  const indexed = [...keys, ...standIns, ...secrets.flatMap(keysOfValue), squash(text)];
  return {
    text,
    aliases: [...new Set([...standIns, ...secrets, nationalNumber(text) ?? text])].filter((alias) => alias !== text),
    digests: [...new Set(indexed)].filter(Boolean).map(valueDigester(vault)),
    // A password is replaced only near its label, so only a scan finds every copy.
    isValue: keys.length + marked.length > 0 || credentials.some(({ kind }) => kind !== 'password'),
    isMasked: false,
  };
}

/** Works out what to look for, as far as this person may, and logs the search. */
export async function prepareQuery(
  access: Access,
  vault: Vault,
  { q = '', selected }: Search,
): Promise<Query & { quote?: Masked }> {
  demand(access, 'read-content');
  const { text, quote } = selected ? await readSelected(access, selected) : { text: q, quote: undefined };
  // A bare password has no format to know it by, so the index is asked. It must stay out of the log too.
  const digest = secretDigest(vault)(text);
  const isBareSecret = await isIndexed(vault.projectId, [valueDigester(vault)(digest)]);
  const logged = isBareSecret && findCredentials(text).length === 0 ? `⟦secret:password:${digest}⟧` : (quote ?? text);
  const isMasked = !can(access, 'reveal');
  await logAccess(access, isMasked ? 'search.masked' : 'search.unmasked', selected?.sessionKey, logged);
  // The index knows masked values, so even the time that a look-up takes would confirm one.
  if (isMasked) return { text, aliases: [], digests: [], isValue: false, isMasked, quote };
  return { ...unmaskedQuery(vault, text, isBareSecret), quote };
}
