import * as z from 'zod';
import { type Access, demand } from '@/lib/access/access';
import { compareText } from '@/lib/collections';
import type { Page } from '@/lib/db/cursor';
import { pool } from '@/lib/db/pool';
import { vaultOf } from '@/lib/keys/vault';
import type { Verdict } from '@/lib/policy/audit/types';
import { type ToolPolicy, TRUST_LEVELS } from '@/lib/policy/tool-policy';
import { currentConfig } from '@/lib/tuning/current-config';
import { listParams } from '@/lib/views/keyset';
import { policyIn, type Standing, type ToolRef, toolKey } from './types';

export const toolFilterSchema = z.object({
  agent: listParams.name,
  name: listParams.name,
  show: z.enum(['unreviewed', 'changed', 'risky', 'no-policy', 'suspended']).optional().catch(undefined),
  trust: z.enum(TRUST_LEVELS).optional().catch(undefined),
  sort: z.enum(['attention', 'tool', 'versions', 'lastSeenAt']).catch('attention'),
  order: listParams.order,
  cursor: z.coerce.number().int().min(0).catch(0),
  limit: z.coerce.number().int().min(1).max(1000).catch(50),
});

export type ToolFilter = z.output<typeof toolFilterSchema>;

export interface ToolRow extends ToolRef {
  /** Of a risky change that awaits review, or else of the version seen last. Null without a known definition. */
  hash: string | null;
  standing: Standing | null;
  verdict: Verdict | null;
  versions: number;
  /** Versions that came without notice, and await a review. */
  changes: number;
  firstSeenAt: Date | null;
  lastSeenAt: Date | null;
  policy: ToolPolicy | null;
}

const IS_VERSION = "hash <> '' AND standing <> 'copy'";
const ofLatest = (column: string): string =>
  `(array_agg(${column} ORDER BY (standing = 'changed' AND verdict <> 'ok') DESC, last_seen_at DESC NULLS LAST,
     created_at DESC, hash) FILTER (WHERE ${IS_VERSION}))[1] AS ${column}`;
const NEVER_SEEN = {
  hash: null,
  standing: null,
  verdict: null,
  versions: 0,
  changes: 0,
  firstSeenAt: null,
  lastSeenAt: null,
};

/** Every tool that traffic, an import or a policy names. The registry's limits keep this small. */
export async function allTools(access: Access, only: Partial<ToolRef> = {}): Promise<ToolRow[]> {
  const projectId = demand(access, 'read-names');
  const [config, { rows }] = await Promise.all([
    vaultOf(projectId).then((vault) => currentConfig(pool(), vault)),
    pool().query<Omit<ToolRow, 'policy'>>(
      `SELECT agent, tool, ${['hash', 'standing', 'verdict'].map(ofLatest)},
         count(*) FILTER (WHERE ${IS_VERSION})::int AS versions, count(*) FILTER (WHERE standing = 'changed')::int AS changes,
         min(first_seen_at) AS "firstSeenAt", max(last_seen_at) AS "lastSeenAt"
       FROM tool_versions WHERE project_id = $1 AND ($2::text IS NULL OR agent = $2) AND ($3::text IS NULL OR tool = $3)
       GROUP BY agent, tool`,
      [projectId, only.agent, only.tool],
    ),
  ]);
  const known = new Set(rows.map(toolKey));
  const unseen = Object.entries(config.agents)
    .flatMap(([agent, { tools }]) => Object.keys(tools).map((tool) => ({ agent, tool, ...NEVER_SEEN })))
    .filter(
      (row) =>
        !known.has(toolKey(row)) && (only.agent ?? row.agent) === row.agent && (only.tool ?? row.tool) === row.tool,
    );
  return [...rows, ...unseen].map((row) => ({ ...row, policy: policyIn(config, row) ?? null }));
}

const isRisky = ({ verdict }: ToolRow): boolean => verdict === 'review' || verdict === 'reject';
const isUnreviewed = ({ standing, changes }: ToolRow): boolean =>
  changes > 0 || standing === 'baseline' || standing === 'unseen' || standing === 'announced';

const SHOWN: Record<NonNullable<ToolFilter['show']>, (row: ToolRow) => boolean> = {
  unreviewed: isUnreviewed,
  changed: ({ changes }) => changes > 0,
  risky: isRisky,
  'no-policy': ({ policy }) => !policy,
  suspended: ({ policy }) => policy?.suspended === true,
};

function attentionOf(row: ToolRow): number {
  const signs = [row.changes > 0, row.standing === 'rejected', isRisky(row) && isUnreviewed(row), isUnreviewed(row)];
  return signs.reduce((rank, sign) => rank * 2 + Number(sign), 0);
}

const byName = (a: ToolRow, b: ToolRow): number => compareText(a.tool, b.tool) || compareText(a.agent, b.agent);
const ORDERS: Record<ToolFilter['sort'], (a: ToolRow, b: ToolRow) => number> = {
  attention: (a, b) => attentionOf(a) - attentionOf(b),
  tool: byName,
  versions: (a, b) => a.versions - b.versions,
  lastSeenAt: (a, b) => Number(a.lastSeenAt) - Number(b.lastSeenAt),
};

/** `agents` are those of all tools, whatever the filter. */
export async function listTools(
  access: Access,
  { agent, name = '', show, trust, sort, order, cursor, limit }: ToolFilter,
): Promise<Page<ToolRow> & { total: number; agents: string[] }> {
  const all = await allTools(access);
  const matching = all
    .filter((row) => (!agent || row.agent === agent) && row.tool.toLowerCase().includes(name.toLowerCase()))
    .filter((row) => (!show || SHOWN[show](row)) && (!trust || (row.policy?.trust ?? 'unknown') === trust))
    .sort((a, b) => (order === 'asc' ? 1 : -1) * ORDERS[sort](a, b) || byName(a, b));
  const end = cursor + limit;
  return {
    items: matching.slice(cursor, end),
    nextCursor: end < matching.length ? String(end) : null,
    total: matching.length,
    agents: [...new Set(all.map((row) => row.agent))].sort(),
  };
}
