import { scryptSync } from 'node:crypto';
import { singleton } from '@/lib/singleton';
import { decrypt, encrypt } from './cipher';

/** Stretched, because an operator may have chosen the secret key by hand. */
const wrappingKey = singleton('wrapping-key', () => {
  const secret = process.env.HEADWATER_SECRET_KEY;
  if (!secret) throw new Error('HEADWATER_SECRET_KEY is not set');
  return scryptSync(secret, 'headwater key wrapping', 32);
});

export function wrap(keys: Buffer): Uint8Array<ArrayBuffer> {
  return new Uint8Array(encrypt(wrappingKey(), keys));
}

export function unwrap(wrapped: Uint8Array): Buffer {
  return decrypt(wrappingKey(), wrapped);
}
