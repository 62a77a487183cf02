import { hash } from 'node:crypto';
import type { Vault } from '@/lib/keys/vault';

/**
 * Gives a key's digest: 48 bits, the lowest clear. A cut SHA-256 behind a secret prefix cannot be extended, and takes a
 * third of the time of an HMAC.
 */
export function valueDigester(vault: Vault): (key: string) => number {
  const secret = vault.digest('search', '');
  return (key) => {
    const digest = Number.parseInt(hash('sha256', secret + key).slice(0, 12), 16);
    return digest - (digest % 2);
  };
}

export const asSent = (digest: number): number => digest + 1;

export const bucketOf = (digest: number): number => (digest % 0x10000) - 0x8000;
