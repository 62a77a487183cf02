import * as z from 'zod';
import { type Access, demand } from '@/lib/access/access';
import { type ListedFinding, toListedFinding } from '@/lib/alerts/list-findings';
import { db } from '@/lib/db/client';
import type { Reason } from '@/lib/policy/audit/types';
import { auditTool } from '@/lib/policy/audit-tool';
import { descriptionSteeredCall } from '@/lib/rules/tools/description-steered-call';
import { definitionHistory } from './definition-history';
import { diffDefinitions } from './diff';
import { allTools } from './list-tools';
import { toolRefSchema, type Version } from './types';
import { referenceOf } from './versions';

const STEERED_SHOWN = 20;

export const versionQuerySchema = toolRefSchema.extend({
  version: z.string().optional(),
  against: z.string().optional(),
});

export interface VersionView {
  versions: Version[];
  version: Version;
  /** What the diff starts from. Absent for a tool's only version. */
  against?: Version;
  diff: ReturnType<typeof diffDefinitions>;
  reasons: Reason[];
  /** The calls that obeyed this version's words, newest first. They may be another tool's. */
  steered: { items: ListedFinding[]; total: number };
}

async function steeredBy(access: Access, version: Version): Promise<VersionView['steered']> {
  if (!version.firstSeenAt) return { items: [], total: 0 };
  const where = {
    projectId: demand(access, 'read-names'),
    rule: descriptionSteeredCall.id,
    agent: version.agent,
    time: { gte: version.firstSeenAt },
    OR: [version.hash, ...version.copies].map((hash) => ({ facts: { path: ['version'], equals: hash } })),
  };
  const [rows, total] = await Promise.all([
    db().finding.findMany({ where, orderBy: [{ time: 'desc' }, { id: 'desc' }], take: STEERED_SHOWN }),
    db().finding.count({ where }),
  ]);
  return { items: rows.map(toListedFinding), total };
}

/** `version` and `against` are hashes, or their starts. By default, the newest change against what it replaced. */
export async function viewVersion(
  access: Access,
  { agent, tool, ...asked }: z.output<typeof versionQuerySchema>,
): Promise<VersionView | undefined> {
  const [versions, siblings] = await Promise.all([definitionHistory(access, agent, tool), allTools(access, { agent })]);
  const find = (start: string | undefined): Version | undefined =>
    start ? versions.find(({ hash, copies }) => [hash, ...copies].some((one) => one.startsWith(start))) : undefined;
  const version = find(asked.version) ?? versions.findLast(({ standing }) => standing === 'changed') ?? versions.at(-1);
  if (!version) return undefined;
  const against = find(asked.against) ?? referenceOf(version, versions);
  const signature = siblings.find((row) => row.tool === tool)?.policy?.signature;
  return {
    versions,
    version,
    against,
    diff: diffDefinitions((against ?? version).definition, version.definition),
    reasons: auditTool(version.definition, { signature, otherTools: siblings.map((row) => row.tool) }).reasons,
    steered: await steeredBy(access, version),
  };
}
