import type { Sql } from '@/lib/db/pool';
import type { Vault } from '@/lib/keys/vault';
import { configSchema, defaultConfig, type RulesConfig } from '@/lib/rules/config';

const cache = new Map<number, { version: number; config: RulesConfig }>();

/** Always the newest version. The same object comes back until it changes, so what is compiled from it is kept. */
export async function currentConfig(sql: Sql, vault: Vault): Promise<RulesConfig> {
  const known = cache.get(vault.projectId) ?? { version: 0, config: defaultConfig };
  const { rows } = await sql.query<{ version: number; sealed: Buffer }>(
    'SELECT version, sealed FROM rule_config_versions WHERE project_id = $1 AND version > $2 ORDER BY version DESC LIMIT 1',
    [vault.projectId, known.version],
  );
  const [newer] = rows;
  if (!newer) return known.config;
  const config = configSchema.parse(vault.openJson(`config/${newer.version}`, newer.sealed));
  cache.set(vault.projectId, { version: newer.version, config });
  return config;
}
