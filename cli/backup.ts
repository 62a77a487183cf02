import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { writeBackup } from '@/lib/backup/write-backup';
import { UserError } from '@/lib/user-error';
import { withDatabase } from '@/server/maintenance';
import { MIGRATION_FOLDER } from '@/server/paths';
import { keyFileOf, loadSecretKey, saveKeyCopy } from '@/server/secret-key';
import { readSettings } from '@/server/settings';
import { plural, print } from './terminal';

export async function run(file: string, { key }: { key?: string }): Promise<number> {
  const settings = readSettings();
  if (existsSync(file)) throw new UserError(`${file} exists. Choose another name, or delete it first.`);
  if (key && resolve(key) === resolve(file)) throw new UserError('The key needs a file of its own.');
  const rows = await withDatabase(settings, {}, async () => {
    if (key) saveKeyCopy(key, await loadSecretKey(settings));
    return writeBackup(file, MIGRATION_FOLDER);
  });
  await print(`Wrote ${plural(rows, 'row')} to ${file}.`);
  const origin = settings.HEADWATER_SECRET_KEY ? 'HEADWATER_SECRET_KEY' : keyFileOf(settings);
  await print(
    key
      ? `It opens only with the secret key, now in ${key}. Store the two in different places.`
      : `It opens only with the secret key, which is not in it. Keep a copy of ${origin} somewhere else.`,
  );
  return 0;
}
