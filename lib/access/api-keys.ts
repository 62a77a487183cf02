import { randomInt } from 'node:crypto';
import { db } from '@/lib/db/client';
import type { ApiKey, KeyScope } from '@/lib/db/generated/client';
import { type Access, demand } from './access';
import { hashToken } from './key-access';
import { logAccess } from './log-access';

const ALPHABET = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';

export type KeyListing = Omit<ApiKey, 'hash'>;

/** Returns the key itself, which cannot be read again. */
export async function createKey(access: Access, name: string, scopes: KeyScope[]): Promise<string> {
  const projectId = demand(access, 'administer');
  const key = `hw_${Array.from({ length: 40 }, () => ALPHABET[randomInt(ALPHABET.length)]).join('')}`;
  await db().apiKey.create({
    data: { projectId, name, scopes, hash: hashToken(key), hint: key.slice(0, 7), createdBy: access.actor.name },
  });
  await logAccess(access, 'key.create', `${name} (${scopes.join(', ')})`);
  return key;
}

export function listKeys(access: Access): Promise<KeyListing[]> {
  return db().apiKey.findMany({
    where: { projectId: demand(access, 'administer') },
    omit: { hash: true },
    orderBy: { createdAt: 'desc' },
  });
}

export async function revokeKey(access: Access, id: string): Promise<void> {
  const [revoked] = await db().apiKey.updateManyAndReturn({
    where: { projectId: demand(access, 'administer'), id, revokedAt: null },
    data: { revokedAt: new Date() },
  });
  if (revoked) await logAccess(access, 'key.revoke', revoked.name);
}
