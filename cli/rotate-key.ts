import { renameSync } from 'node:fs';
import { logAccess } from '@/lib/access/log-access';
import { db } from '@/lib/db/client';
import { addSecretKey, retireOlderKeys } from '@/lib/keys/slots';
import { UserError } from '@/lib/user-error';
import { withDatabase } from '@/server/maintenance';
import { OPERATOR } from '@/server/operator';
import { generateSecretKey, keyFileOf, loadSecretKey, writeKeyFile } from '@/server/secret-key';
import { readSettings, type Settings, SHORTEST_SECRET_KEY } from '@/server/settings';
import { plural, print } from './terminal';

async function logInEveryProject(action: `secret-key.${string}`): Promise<void> {
  for (const project of await db().project.findMany({ select: { id: true, slug: true, name: true } })) {
    await logAccess({ project, actor: OPERATOR }, action);
  }
}

async function finish(secret: string): Promise<void> {
  const retired = await retireOlderKeys(secret);
  if (retired > 0) await logInEveryProject('secret-key.retire');
  console.error(`${plural(retired, 'older key')} retired. Only the key in use opens the database.`);
}

/** Both keys open the database while the file is swapped, so a crash at any point leaves one that works. */
async function rotateFile(settings: Settings, current: string, next: string): Promise<void> {
  const file = keyFileOf(settings);
  const former = `${file}.until-${new Date().toISOString().replaceAll(':', '')}`;
  const fresh = `${former}.next`;
  writeKeyFile(former, current);
  writeKeyFile(fresh, next);
  await addSecretKey(current, next);
  renameSync(fresh, file);
  await logInEveryProject('secret-key.add');
  console.error(`The new key is in ${file}. Earlier backups need the old one, which is in ${former}.`);
  // An embedded database has one server, and so one copy of the file.
  if (!settings.DATABASE_URL) return finish(next);
  console.error(`Copy ${file} to every other server, then run: headwater rotate-key --finish`);
}

async function rotateVariable(current: string, next: string, isGenerated: boolean): Promise<void> {
  await addSecretKey(current, next);
  await logInEveryProject('secret-key.add');
  if (isGenerated) await print(next);
  console.error(
    'Both keys open the database now. Set HEADWATER_SECRET_KEY to the new one for every server, then run with it: headwater rotate-key --finish',
  );
}

export async function run(options: { finish?: boolean }): Promise<number> {
  const settings = readSettings();
  const chosen = process.env.HEADWATER_NEW_SECRET_KEY?.trim();
  if (chosen && chosen.length < SHORTEST_SECRET_KEY) {
    throw new UserError(`HEADWATER_NEW_SECRET_KEY must have at least ${SHORTEST_SECRET_KEY} characters.`);
  }
  await withDatabase(settings, {}, async () => {
    const current = await loadSecretKey(settings);
    if (options.finish) return finish(current);
    if (chosen === current) throw new UserError('HEADWATER_NEW_SECRET_KEY is the key that is in use.');
    const next = chosen || generateSecretKey();
    return settings.HEADWATER_SECRET_KEY ? rotateVariable(current, next, !chosen) : rotateFile(settings, current, next);
  });
  return 0;
}
