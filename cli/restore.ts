import { existsSync } from 'node:fs';
import { readBackupHeader, restoreBackup } from '@/lib/backup/restore-backup';
import { pool, transaction } from '@/lib/db/pool';
import { openSlot } from '@/lib/keys/slots';
import { UserError } from '@/lib/user-error';
import { withDatabase } from '@/server/maintenance';
import { MIGRATION_FOLDER } from '@/server/paths';
import { keyFileOf, readKeyFile, saveKeyCopy } from '@/server/secret-key';
import { readSettings, type Settings } from '@/server/settings';
import { plural, print } from './terminal';

/** The key that the server will start with. */
function chooseKey(settings: Settings, given?: string): string {
  const file = keyFileOf(settings);
  const own = settings.HEADWATER_SECRET_KEY ?? (existsSync(file) ? readKeyFile(file) : undefined);
  const secret = given ? readKeyFile(given) : own;
  if (!secret) throw new UserError('A backup needs its secret key: pass --key FILE, or set HEADWATER_SECRET_KEY.');
  if (own && own !== secret) {
    throw new UserError(
      `${settings.HEADWATER_SECRET_KEY ? 'HEADWATER_SECRET_KEY' : file} holds another key than ${given}.`,
    );
  }
  return secret;
}

export async function run(file: string, { key }: { key?: string }): Promise<number> {
  const settings = readSettings();
  const { takenAt } = await readBackupHeader(file);
  const secret = chooseKey(settings, key);
  const rows = await withDatabase(settings, { create: true }, async () => {
    const count = await transaction(async (sql) => {
      const loaded = await restoreBackup(sql, file, MIGRATION_FOLDER);
      if (!(await openSlot(sql, secret)))
        throw new UserError(`This secret key does not open ${file}. Nothing was restored.`);
      if (!settings.HEADWATER_SECRET_KEY) saveKeyCopy(keyFileOf(settings), secret);
      return loaded;
    });
    await pool().query('ANALYZE');
    return count;
  });
  await print(`Restored ${plural(rows, 'row')}, as of ${takenAt}. Repeat any erasure that was made after that.`);
  return 0;
}
