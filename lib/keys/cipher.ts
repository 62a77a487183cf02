import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';

const FORMAT = 1;
const NONCE_END = 13;
const TAG_LENGTH = 16;

/** AES-256-GCM, laid out as a format byte, the nonce, the ciphertext and the tag. */
export function encrypt(key: Buffer, plain: Buffer): Buffer {
  const head = randomBytes(NONCE_END);
  head[0] = FORMAT;
  const cipher = createCipheriv('aes-256-gcm', key, head.subarray(1));
  return Buffer.concat([head, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
}

/** Throws when the key is wrong or the bytes were changed. */
export function decrypt(key: Buffer, sealed: Uint8Array): Buffer {
  if (sealed[0] !== FORMAT) throw new Error('Unknown format of sealed data');
  const decipher = createDecipheriv('aes-256-gcm', key, sealed.subarray(1, NONCE_END), { authTagLength: TAG_LENGTH });
  decipher.setAuthTag(sealed.subarray(-TAG_LENGTH));
  const plain = decipher.update(sealed.subarray(NONCE_END, -TAG_LENGTH));
  decipher.final();
  return plain;
}
