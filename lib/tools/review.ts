import * as z from 'zod';
import { type Access, demand } from '@/lib/access/access';
import { logAccess } from '@/lib/access/log-access';
import { resolveAlerts } from '@/lib/alerts/resolve-alerts';
import type { Context } from '@/lib/alerts/update-alerts';
import { transaction } from '@/lib/db/pool';
import { vaultOf } from '@/lib/keys/vault';
import { toolDefinitionChanged } from '@/lib/rules/tools/tool-definition-changed';
import { plainLabel } from '@/lib/sensitive/plain-name';
import { UserError } from '@/lib/user-error';
import { versionByHash } from './definition-history';
import { loadVersions } from './load-versions';
import { lockTools } from './lock-tools';
import { settleTools } from './settle';
import { logSubject, shortHash, type ToolRef, toolColumns, toolKey, toolRefSchema } from './types';

export const reviewSchema = z.object({
  decision: z.enum(['approved', 'rejected']),
  versions: z
    .array(toolRefSchema.extend({ hash: z.string().regex(/^[0-9a-f]{64}$/, 'Give the whole hash, in lower case') }))
    .min(1, 'Choose a version')
    .max(2000),
  note: z.string().trim().max(2000).optional(),
});

export type Review = z.output<typeof reviewSchema>;

/** Needs `lockTools`. Returns the versions whose review has changed. */
export async function applyReview(
  { sql, vault }: Context,
  reviewer: string,
  { decision, versions }: Review,
): Promise<Review['versions']> {
  const histories = await loadVersions(sql, vault.projectId, versions);
  const found = versions.map(({ hash, ...ref }) => {
    const version = versionByHash(histories.get(toolKey(ref)) ?? [], hash);
    if (!version) throw new UserError(`${ref.tool} of ${ref.agent} has no version ${shortHash(hash)}.`);
    return version;
  });
  const { rows } = await sql.query<Review['versions'][number]>(
    `UPDATE tool_versions SET review = $5, reviewed_by = $6, reviewed_at = now()
     WHERE project_id = $1 AND (agent, tool, hash) IN (SELECT * FROM unnest($2::text[], $3::text[], $4::text[]))
       AND review IS DISTINCT FROM $5 RETURNING agent, tool, hash`,
    [vault.projectId, ...toolColumns(found), found.map(({ hash }) => hash), decision, plainLabel(reviewer)],
  );
  const alerted = decision === 'approved' ? found.filter(({ firstSeenAt }) => firstSeenAt) : [];
  for (const { agent, tool, hash } of alerted) {
    await resolveAlerts(sql, vault.projectId, { rule: toolDefinitionChanged.id, agent, tool, target: shortHash(hash) });
  }
  return rows;
}

export async function logReview(access: Access, { decision, versions, note }: Review): Promise<void> {
  const action = decision === 'approved' ? 'tool.approve' : 'tool.reject';
  for (const version of versions) await logAccess(access, action, logSubject(version), note);
}

/** Approval resolves a version's alert. Rejection leaves it open, since the agent may still be offering that version. */
export async function reviewVersions(access: Access, review: Review): Promise<{ reviewed: number }> {
  const vault = await vaultOf(demand(access, 'tune'));
  const versions = await transaction(async (sql) => {
    const context = { sql, vault, quiet: false };
    await lockTools(sql, vault.projectId, review.versions);
    const changed = await applyReview(context, access.actor.name, review);
    await settleTools(context, changed);
    return changed;
  });
  await logReview(access, { ...review, versions });
  return { reviewed: versions.length };
}

/** Makes room in the registry. The tool's policy stays, and its next sighting starts a new history. */
export async function forgetTool(access: Access, ref: ToolRef): Promise<{ forgotten: number }> {
  const projectId = demand(access, 'administer');
  const { rowCount } = await transaction(async (sql) => {
    await lockTools(sql, projectId, [ref]);
    await resolveAlerts(sql, projectId, { rule: toolDefinitionChanged.id, ...ref });
    const values = [projectId, ref.agent, ref.tool];
    return sql.query('DELETE FROM tool_versions WHERE project_id = $1 AND agent = $2 AND tool = $3', values);
  });
  await logAccess(access, 'tool.forget', logSubject(ref));
  return { forgotten: rowCount ?? 0 };
}
