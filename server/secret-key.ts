import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { db } from '@/lib/db/client';
import { unwrap } from '@/lib/keys/wrapping';
import { UserError } from '@/lib/user-error';
import type { Settings } from './settings';

function generate(file: string): void {
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(file, `${randomBytes(32).toString('base64url')}\n`, { mode: 0o600, flag: 'wx', flush: true });
  } catch {
    throw new UserError(`A secret key cannot be written to ${file}; set HEADWATER_SECRET_KEY or HEADWATER_DATA.`);
  }
}

/** Sets HEADWATER_SECRET_KEY. A key is generated only for an empty database. */
export async function loadSecretKey(settings: Settings): Promise<void> {
  const instance = await db().instance.findFirst();
  const file = join(settings.HEADWATER_DATA, 'secret.key');
  if (!settings.HEADWATER_SECRET_KEY) {
    if (instance && !existsSync(file)) {
      throw new UserError(
        `This database needs the secret key that sealed it: set HEADWATER_SECRET_KEY, or restore ${file}.`,
      );
    }
    if (!existsSync(file)) generate(file);
    process.env.HEADWATER_SECRET_KEY = readFileSync(file, 'utf8').trim();
  }
  try {
    if (instance) unwrap(instance.wrappedAuthSecret);
  } catch {
    const origin = settings.HEADWATER_SECRET_KEY
      ? 'HEADWATER_SECRET_KEY'
      : `The key in ${file} (HEADWATER_SECRET_KEY is unset)`;
    throw new UserError(`${origin} is not the secret key that sealed this database.`);
  }
}
