import * as z from 'zod';
import { type Access, can, demand } from '@/lib/access/access';
import { logAccess } from '@/lib/access/log-access';
import { db } from '@/lib/db/client';
import type { Page } from '@/lib/db/cursor';
import { pool } from '@/lib/db/pool';
import { vaultOf } from '@/lib/keys/vault';
import { defaultConfig, type RulesConfig } from '@/lib/rules/config';
import { applyChanges, type Change, changesBetween, reversed } from './changes';
import { concealerFor, holdsContent } from './conceal';
import { currentConfig, notePlace, openConfig } from './current-config';
import { saveConfig } from './save-config';

const MAX_VERSION = 2 ** 31 - 1;
const MAX_CHANGES_LISTED = 50;

export const versionSchema = z.coerce.number().int().min(1).max(MAX_VERSION);
export const historyQuerySchema = z.object({
  cursor: versionSchema.optional(),
  limit: z.coerce.number().int().min(1).max(50).default(20),
});

export interface ListedVersion {
  version: number;
  author: string;
  createdAt: Date;
  note: string;
  /** The first of them. */
  changes: Change[];
  changeCount: number;
}

type OpenVersion = Omit<ListedVersion, 'changes' | 'changeCount'> & { before: RulesConfig; after: RulesConfig };

/** Newest first, each with the configuration that it replaced. */
async function openVersions(projectId: number, newest: number, count: number): Promise<OpenVersion[]> {
  const vault = await vaultOf(projectId);
  const rows = await db().ruleConfigVersion.findMany({
    where: { projectId, version: { lte: newest } },
    orderBy: { version: 'desc' },
    take: count + 1,
  });
  const configs = rows.map(({ version, sealed }) => openConfig(vault, version, sealed));
  return rows.slice(0, count).map(({ version, author, createdAt, sealedNote }, index) => ({
    version,
    author,
    createdAt,
    note: vault.openJson<string>(notePlace(version), sealedNote),
    before: configs[index + 1] ?? defaultConfig,
    after: configs[index] as RulesConfig,
  }));
}

export async function listVersions(
  access: Access,
  { cursor = MAX_VERSION, limit }: z.infer<typeof historyQuerySchema>,
): Promise<Page<ListedVersion>> {
  const projectId = demand(access, 'read-names');
  const versions = await openVersions(projectId, cursor, limit);
  const configs = versions.flatMap(({ before, after }) => [before, after]);
  const conceal = concealerFor(access, [await currentConfig(pool(), await vaultOf(projectId)), ...configs]);
  if (can(access, 'reveal') && configs.some(holdsContent)) await logAccess(access, 'config.reveal', 'history');
  const items = versions.map(({ before, after, note, ...version }) => {
    const changes = changesBetween(before, after);
    const listed = changes.slice(0, MAX_CHANGES_LISTED).map(conceal.change);
    return { ...version, note: conceal.prose(note), changes: listed, changeCount: changes.length };
  });
  const older = (items.at(-1)?.version ?? 1) - 1;
  return { items, nextCursor: older > 0 ? String(older) : null };
}

/** Takes back what one version changed, as a new version, and keeps what others have changed since. */
export async function undoVersion(
  access: Access,
  undone: number,
): Promise<{ version: number; changed: boolean } | undefined> {
  const [found] = await openVersions(demand(access, 'tune'), undone, 1);
  if (found?.version !== undone) return undefined;
  const changes = changesBetween(found.before, found.after).map(reversed);
  const { version, changed } = await saveConfig(access, `Undo version ${undone}`, (config) =>
    applyChanges(config, changes),
  );
  return { version, changed };
}
