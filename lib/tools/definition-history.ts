import { type Access, demand } from '@/lib/access/access';
import { pool } from '@/lib/db/pool';
import { loadVersions } from './load-versions';
import { toolKey, type Version } from './types';

/** Oldest first. Empty when the tool's definition was never sent or imported. */
export async function definitionHistory(access: Access, agent: string, tool: string): Promise<Version[]> {
  const versions = await loadVersions(pool(), demand(access, 'read-names'), [{ agent, tool }]);
  return versions.get(toolKey({ agent, tool })) ?? [];
}

/** The version that a session's definition belongs to, given its `definitionHash`. */
export function versionByHash(versions: Version[], hash: string): Version | undefined {
  return versions.find((version) => version.hash === hash || version.copies.includes(hash));
}
