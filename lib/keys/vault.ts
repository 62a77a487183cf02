import { createHmac, randomBytes } from 'node:crypto';
import { pool } from '@/lib/db/pool';
import { compress, decompress } from '@/lib/evidence/compression';
import { singleton } from '@/lib/singleton';
import { decrypt, encrypt } from './cipher';
import { unlock, unwrap, wrap } from './wrapping';

/**
 * One project's keys. A `place` names the row that holds the data, such as `extract/KEY/TRACE`. Each place has a key of
 * its own, so sealed data cannot be moved to another row, and no key seals enough to risk a repeated nonce.
 */
export interface Vault {
  projectId: number;
  /** 32 hex characters. Digests for different purposes cannot be matched with each other. */
  digest(purpose: string, value: string | Buffer): string;
  seal(place: string, packed: Buffer): Buffer;
  open(place: string, sealed: Uint8Array): Buffer;
  sealJson(place: string, value: unknown): Buffer<ArrayBuffer>;
  openJson<Value>(place: string, sealed: Uint8Array): Value;
}

export function generateWrappedKeys(): Uint8Array<ArrayBuffer> {
  return wrap(randomBytes(64));
}

function createVault(projectId: number, keys: Buffer): Vault {
  const [sealingKey, digestKey] = [keys.subarray(0, 32), keys.subarray(32)];
  const keyFor = (place: string): Buffer => createHmac('sha256', sealingKey).update(place).digest();
  const vault: Vault = {
    projectId,
    digest: (purpose, value) =>
      createHmac('sha256', digestKey).update(`${purpose}\0`).update(value).digest('hex').slice(0, 32),
    seal: (place, packed) => encrypt(keyFor(place), packed),
    open: (place, sealed) => decrypt(keyFor(place), sealed),
    sealJson: (place, value) => vault.seal(place, compress(Buffer.from(JSON.stringify(value)))) as Buffer<ArrayBuffer>,
    openJson: (place, sealed) => JSON.parse(decompress(vault.open(place, sealed)).toString()),
  };
  return vault;
}

/** A project's keys never change, so markers and digests outlast a rotation of the secret key. */
const vaults = singleton('vaults', () => new Map<number, Vault>());

export async function vaultOf(projectId: number): Promise<Vault> {
  const known = vaults().get(projectId);
  if (known) return known;
  await unlock();
  const { rows } = await pool().query('SELECT wrapped_keys FROM projects WHERE id = $1', [projectId]);
  const vault = createVault(projectId, unwrap(rows[0].wrapped_keys));
  vaults().set(projectId, vault);
  return vault;
}

/** The digest in a credential's marker. */
export function secretDigest(vault: Vault): (secret: string) => string {
  return (secret) => vault.digest('secret', secret).slice(0, 16);
}

export function sessionKeyOf(vault: Vault, sessionId: string): string {
  return vault.digest('session', sessionId);
}
