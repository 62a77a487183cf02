import type { Sql } from '@/lib/db/pool';
import type { Vault } from '@/lib/keys/vault';
import { configSchema, defaultConfig, type RulesConfig } from '@/lib/rules/config';

export interface VersionedConfig {
  /** 0 until the first save. */
  version: number;
  config: RulesConfig;
}

const cache = new Map<number, VersionedConfig>();

export const configPlace = (version: number): string => `config/${version}`;
export const notePlace = (version: number): string => `config-note/${version}`;

export function openConfig(vault: Vault, version: number, sealed: Uint8Array): RulesConfig {
  return configSchema.parse(vault.openJson(configPlace(version), sealed));
}

/** Always the newest version. The same object comes back until it changes, so what is compiled from it is kept. */
export async function currentVersion(sql: Sql, vault: Vault): Promise<VersionedConfig> {
  const known = cache.get(vault.projectId) ?? { version: 0, config: defaultConfig };
  const { rows } = await sql.query<{ version: number; sealed: Buffer }>(
    'SELECT version, sealed FROM rule_config_versions WHERE project_id = $1 AND version > $2 ORDER BY version DESC LIMIT 1',
    [vault.projectId, known.version],
  );
  const [row] = rows;
  if (!row) return known;
  const newer = { version: row.version, config: openConfig(vault, row.version, row.sealed) };
  cache.set(vault.projectId, newer);
  return newer;
}

export async function currentConfig(sql: Sql, vault: Vault): Promise<RulesConfig> {
  return (await currentVersion(sql, vault)).config;
}
