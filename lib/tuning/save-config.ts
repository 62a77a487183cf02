import { type Access, can, demand, Forbidden } from '@/lib/access/access';
import { logAccess } from '@/lib/access/log-access';
import { transaction } from '@/lib/db/pool';
import { secretDigest, vaultOf } from '@/lib/keys/vault';
import type { RulesConfig } from '@/lib/rules/config';
import { redactCredentials } from '@/lib/sensitive/redact';
import { type Change, changesBetween } from './changes';
import { checkConfig } from './check-config';
import { configPlace, currentVersion, notePlace, type VersionedConfig } from './current-config';

export const MAX_NOTE_LENGTH = 500;

export interface SavedConfig extends VersionedConfig {
  /** False when the edit left everything as it was, so that no version was added. */
  changed: boolean;
}

const isToolPolicy = ({ path }: Change): boolean => path[0] === 'agents' && path[2] === 'tools';

/**
 * The only way to change a configuration. `edit` gets a copy of the newest one, which it may alter, while other saves
 * wait, so none is lost. Throws a `UserError` for a result that is not valid.
 */
export async function saveConfig(
  access: Access,
  note: string,
  edit: (config: RulesConfig, version: number) => RulesConfig,
): Promise<SavedConfig> {
  const projectId = demand(access, 'tune');
  const vault = await vaultOf(projectId);
  const saved = await transaction(async (sql): Promise<SavedConfig> => {
    await sql.query('SELECT FROM projects WHERE id = $1 FOR NO KEY UPDATE', [projectId]);
    const before = await currentVersion(sql, vault);
    const config = checkConfig(vault, edit(structuredClone(before.config), before.version));
    const changes = changesBetween(before.config, config);
    if (changes.length === 0) return { ...before, changed: false };
    if (!can(access, 'administer') && changes.some(isToolPolicy)) {
      throw new Forbidden('Only an admin may change tool policies and trusted signatures.');
    }
    const version = before.version + 1;
    const storedNote = redactCredentials(note, secretDigest(vault)).slice(0, MAX_NOTE_LENGTH);
    await sql.query(
      'INSERT INTO rule_config_versions (project_id, version, author, sealed, sealed_note) VALUES ($1, $2, $3, $4, $5)',
      [
        projectId,
        version,
        access.actor.name,
        vault.sealJson(configPlace(version), config),
        vault.sealJson(notePlace(version), storedNote),
      ],
    );
    return { version, config, changed: true };
  });
  if (saved.changed) await logAccess(access, 'config.save', `version ${saved.version}`, note);
  return saved;
}
