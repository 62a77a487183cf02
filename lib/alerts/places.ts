import type { Vault } from '@/lib/keys/vault';
import type { Finding } from '@/lib/rules/types';

export type Places = Pick<Finding, 'source' | 'hops' | 'sink'>;

export function sealPlaces(vault: Vault, findingId: string, { source, hops, sink }: Places): Buffer {
  return vault.sealJson(`finding/${findingId}`, { source, hops, sink });
}

/** They are emptied when the session's content expires. */
export function openPlaces(vault: Vault, findingId: string, sealed: Uint8Array): Places {
  return sealed.length > 0 ? vault.openJson(`finding/${findingId}`, sealed) : { hops: [] };
}
