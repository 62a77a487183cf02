import type { z } from 'zod';
import type { Channel } from '@/lib/db/generated/client';
import { vaultOf } from '@/lib/keys/vault';
import type { ChannelKind } from './define-kind';

export type Settings = Record<string, unknown>;

export async function sealSettings(projectId: number, id: string, settings: Settings): Promise<Buffer<ArrayBuffer>> {
  return (await vaultOf(projectId)).sealJson(`channel/${id}`, settings);
}

export async function openSettings({ projectId, id, sealedSettings }: Channel): Promise<Settings> {
  return (await vaultOf(projectId)).openJson(`channel/${id}`, sealedSettings);
}

export function splitSecrets(kind: ChannelKind, settings: Settings): { secrets: Settings; shown: Settings } {
  const isSecret = ([name]: [string, unknown]): boolean =>
    Boolean((kind.settings.shape[name] as z.ZodType | undefined)?.meta()?.writeOnly);
  const entries = Object.entries(settings);
  return {
    secrets: Object.fromEntries(entries.filter(isSecret)),
    shown: Object.fromEntries(entries.filter((entry) => !isSecret(entry))),
  };
}

/** What an edit amounts to: a secret that it leaves out is kept, unless it would now go somewhere else. */
export function withKeptSecrets(kind: ChannelKind, stored: Settings, edited: Settings): Settings {
  const merged = { ...splitSecrets(kind, stored).secrets, ...edited };
  const parsed: Settings = kind.settings.safeParse(merged).data ?? merged;
  return kind.destination.every((name) => parsed[name] === stored[name]) ? merged : edited;
}
