import { type Access, can, demand } from '@/lib/access/access';
import { logAccess } from '@/lib/access/log-access';
import { pool } from '@/lib/db/pool';
import { vaultOf } from '@/lib/keys/vault';
import { configToYaml } from '@/lib/rules/parse-config';
import { concealerFor, holdsContent } from './conceal';
import { currentVersion, type VersionedConfig } from './current-config';

/** As written for those who may reveal, which is logged, and masked for anyone else. */
export async function readConfig(access: Access): Promise<VersionedConfig & { masked: boolean }> {
  const { version, config } = await currentVersion(pool(), await vaultOf(demand(access, 'read-names')));
  const masked = !can(access, 'reveal');
  if (!masked && holdsContent(config)) await logAccess(access, 'config.reveal', `version ${version}`);
  return { version, masked, config: concealerFor(access, [config]).config(config) };
}

export async function exportConfig(access: Access): Promise<string> {
  const { version, config } = await currentVersion(pool(), await vaultOf(demand(access, 'reveal')));
  await logAccess(access, 'config.export', `version ${version}`);
  return `# Headwater rules of project ${access.project.slug}, version ${version}\n${configToYaml(config)}`;
}
