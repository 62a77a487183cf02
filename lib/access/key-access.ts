import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { KeyScope } from '@/lib/db/generated/enums';
import { pool } from '@/lib/db/pool';
import { type Access, type ProjectRef, SCOPE_PERMISSIONS } from './access';

/** How long a revoked key may go on working. */
const CACHE_MS = 2000;

export function hashToken(token: string): string {
  return createHash('sha256').update(token).digest('hex');
}

async function lookUp(hash: string): Promise<Access | undefined> {
  const statement = {
    text: `SELECT k.id, k.name, k.scopes::text[], json_build_object('id', p.id, 'slug', p.slug, 'name', p.name) AS project
      FROM api_keys k JOIN projects p ON p.id = k.project_id WHERE k.hash = $1 AND k.revoked_at IS NULL`,
    values: [hash],
    query_timeout: 5000,
  };
  const { rows } = await pool().query<{ id: string; name: string; scopes: KeyScope[]; project: ProjectRef }>(statement);
  return rows.map(
    ({ id, name, scopes, project }): Access => ({
      project,
      actor: { kind: 'key', id, name },
      permissions: scopes.flatMap((scope) => SCOPE_PERMISSIONS[scope]),
    }),
  )[0];
}

const cache = new LRUCache<string, Access>({
  max: 10_000,
  ttl: CACHE_MS,
  fetchMethod: lookUp,
  ignoreFetchAbort: true,
});

/** Langfuse's exporters send Basic auth, with the key as its password. */
function keyIn(authorization: string): string | undefined {
  const [, scheme, credentials = ''] = authorization.match(/^(bearer|basic) +(.+)$/i) ?? [];
  if (scheme?.toLowerCase() !== 'basic') return credentials.trim();
  const pair = Buffer.from(credentials, 'base64').toString();
  return pair.slice(pair.indexOf(':') + 1);
}

export async function accessForKey(authorization: string | null | undefined): Promise<Access | undefined> {
  const key = keyIn(authorization ?? '');
  return key ? cache.fetch(hashToken(key)) : undefined;
}
