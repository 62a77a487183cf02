import { randomBytes } from 'node:crypto';
import { createFirstAdmin, issueSetupToken } from '@/lib/access/first-admin';
import { hashToken } from '@/lib/access/key-access';
import { db } from '@/lib/db/client';
import type { KeyScope } from '@/lib/db/generated/enums';
import { transaction } from '@/lib/db/pool';
import { generateWrappedKeys } from '@/lib/keys/vault';
import { wrap } from '@/lib/keys/wrapping';
import { loadSecretKey } from './secret-key';
import type { Settings } from './settings';

const FIRST_START_LOCK = 48_656_165;

/** A changed variable replaces its key. One that was revoked in the dashboard stays revoked. */
async function adoptKey(name: string, key: string | undefined, scope: KeyScope): Promise<void> {
  const project = await db().project.findUnique({ where: { slug: 'default' } });
  if (!key || !project) return;
  const own = { projectId: project.id, name, createdBy: 'environment' };
  await db().apiKey.deleteMany({ where: { ...own, hash: { not: hashToken(key) }, revokedAt: null } });
  await db().apiKey.createMany({
    data: { ...own, hash: hashToken(key), hint: '', scopes: [scope] },
    skipDuplicates: true,
  });
}

/** Creates whatever an empty database lacks. Returns a setup token while there is no admin. */
export function prepareInstance(settings: Settings, servesPages: boolean): Promise<string | undefined> {
  // The transaction only holds the lock, for servers that start together.
  return transaction(async (sql) => {
    await sql.query('SELECT pg_advisory_xact_lock($1)', [FIRST_START_LOCK]);
    await loadSecretKey(settings);
    if ((await db().instance.count()) === 0) {
      await db().$transaction([
        db().instance.create({ data: { wrappedAuthSecret: wrap(randomBytes(32)) } }),
        db().project.create({ data: { slug: 'default', name: 'Default', wrappedKeys: generateWrappedKeys() } }),
      ]);
    }
    await adoptKey('HEADWATER_INGEST_KEY', settings.HEADWATER_INGEST_KEY, 'send');
    await adoptKey('HEADWATER_API_KEY', settings.HEADWATER_API_KEY, 'write');

    const { HEADWATER_ADMIN_EMAIL: email, HEADWATER_ADMIN_PASSWORD: password } = settings;
    const token = servesPages || email ? await issueSetupToken() : undefined;
    if (!token || !email || !password) return token;
    await createFirstAdmin(token, { name: email.slice(0, email.indexOf('@')), email, password });
    return undefined;
  });
}
