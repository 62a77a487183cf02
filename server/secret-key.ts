import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pool } from '@/lib/db/pool';
import { createRootKey } from '@/lib/keys/slots';
import { unlock, WrongSecretKey } from '@/lib/keys/wrapping';
import { UserError } from '@/lib/user-error';
import type { Settings } from './settings';

export const keyFileOf = (settings: Settings): string => join(settings.HEADWATER_DATA, 'secret.key');

export const generateSecretKey = (): string => randomBytes(32).toString('base64url');

export function readKeyFile(file: string): string {
  try {
    return readFileSync(file, 'utf8').trim();
  } catch (error) {
    throw new UserError(`The secret key in ${file} cannot be read (${(error as NodeJS.ErrnoException).code}).`);
  }
}

/** Never overwrites, since the file may be all that opens a backup. */
export function writeKeyFile(file: string, secret: string, advice = ''): void {
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(file, `${secret}\n`, { mode: 0o600, flag: 'wx', flush: true });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const reason = code === 'EEXIST' && existsSync(file) ? 'it exists' : code;
    throw new UserError(`A secret key cannot be written to ${file} (${reason})${advice}.`);
  }
}

/** The same key may be there already. */
export function saveKeyCopy(file: string, secret: string): void {
  if (!existsSync(file) || readKeyFile(file) !== secret) writeKeyFile(file, secret);
}

/** Unlocks the database and returns the secret key. One is generated only for an empty database. */
export async function loadSecretKey(settings: Settings): Promise<string> {
  const { rowCount: isSealed } = await pool().query('SELECT FROM key_slots UNION ALL SELECT FROM instance');
  const file = keyFileOf(settings);
  if (!settings.HEADWATER_SECRET_KEY && !existsSync(file)) {
    if (isSealed) {
      throw new UserError(
        `This database needs the secret key that sealed it: set HEADWATER_SECRET_KEY, or restore ${file}.`,
      );
    }
    writeKeyFile(file, generateSecretKey(), '; set HEADWATER_SECRET_KEY or HEADWATER_DATA');
  }
  const secret = settings.HEADWATER_SECRET_KEY ?? readKeyFile(file);
  if (!secret) throw new UserError(`${file} is empty; restore it, or set HEADWATER_SECRET_KEY.`);
  process.env.HEADWATER_SECRET_KEY = secret;
  if (!isSealed) await createRootKey(pool(), secret);
  await unlock().catch((error: unknown) => {
    if (!(error instanceof WrongSecretKey)) throw error;
    const origin = settings.HEADWATER_SECRET_KEY
      ? 'HEADWATER_SECRET_KEY'
      : `The key in ${file} (HEADWATER_SECRET_KEY is unset)`;
    throw new UserError(`${origin} is not the secret key that sealed this database, or it has been retired.`);
  });
  return secret;
}
