import type { Vault } from '@/lib/keys/vault';

export function sealTitle(vault: Vault, id: string, title: string): Buffer<ArrayBuffer> {
  return vault.sealJson(`incident-title/${id}`, title);
}

export function openTitle(vault: Vault, { id, sealedTitle }: { id: string; sealedTitle: Uint8Array }): string {
  return vault.openJson(`incident-title/${id}`, sealedTitle);
}
