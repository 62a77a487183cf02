import { getEnvironmentData, setEnvironmentData } from 'node:worker_threads';
import { pool } from '@/lib/db/pool';
import { decrypt, encrypt } from './cipher';
import { openSlot } from './slots';

/** Every new thread inherits it, so a running server never needs the secret key again and outlasts a rotation. */
const ROOT_KEY = 'headwater.root-key';

export class WrongSecretKey extends Error {}

/** Opens the root key with HEADWATER_SECRET_KEY, once a process. */
export async function unlock(): Promise<void> {
  if (getEnvironmentData(ROOT_KEY)) return;
  const slot = await openSlot(pool(), process.env.HEADWATER_SECRET_KEY ?? '');
  if (!slot) throw new WrongSecretKey('HEADWATER_SECRET_KEY does not open this database');
  setEnvironmentData(ROOT_KEY, slot.root.toString('hex'));
}

const rootKey = (): Buffer => Buffer.from(getEnvironmentData(ROOT_KEY) as string, 'hex');

export function wrap(keys: Buffer): Uint8Array<ArrayBuffer> {
  return new Uint8Array(encrypt(rootKey(), keys));
}

export function unwrap(wrapped: Uint8Array): Buffer {
  return decrypt(rootKey(), wrapped);
}
