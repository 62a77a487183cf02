import * as z from 'zod';
import { type Access, demand } from '@/lib/access/access';
import { logAccess } from '@/lib/access/log-access';
import { insertRows } from '@/lib/db/bulk';
import { type Sql, transaction } from '@/lib/db/pool';
import { secretDigest, type Vault, vaultOf } from '@/lib/keys/vault';
import type { Verdict } from '@/lib/policy/audit/types';
import { definitionHash } from '@/lib/policy/definition-hash';
import { readTools, ToolFileError } from '@/lib/policy/read-tools';
import { plainLabel } from '@/lib/sensitive/plain-name';
import { redactCredentials } from '@/lib/sensitive/redact';
import { UserError } from '@/lib/user-error';
import { versionByHash } from './definition-history';
import { MAX_PROJECT_VERSIONS, MAX_TOOLS } from './limits';
import { loadVersions } from './load-versions';
import { lockTools } from './lock-tools';
import { type Candidate, roomFor, versionKey, versionRow } from './new-version';
import { applyReview, logReview, type Review } from './review';
import { settleTools } from './settle';
import { nameSchema, type Standing, toolKey, type Version } from './types';

export const importSchema = z.object({ agent: nameSchema, approve: z.stringbool().default(false) });
export const announceSchema = z.object({ agent: nameSchema, commit: z.string().trim().min(1).max(200) });

export interface AddedDefinition {
  tool: string;
  hash: string;
  isNew: boolean;
  standing: Standing;
  verdict: Verdict;
}

/** An announcement may name a version that traffic has shown, but that does not make it a planned one. */
const ANNOUNCE = `ON CONFLICT (project_id, agent, tool, hash) DO UPDATE
  SET announced_at = excluded.announced_at, commit = excluded.commit, added_by = excluded.added_by, planned = excluded.planned
  WHERE tool_versions.announced_at IS NULL`;

function readCandidates(vault: Vault, agent: string, text: string): Candidate[] {
  let definitions: ReturnType<typeof readTools>;
  try {
    definitions = readTools(text);
  } catch (error) {
    throw error instanceof ToolFileError ? new UserError(error.message) : error;
  }
  if (definitions.length === 0) throw new UserError('Its list of tools is empty.');
  if (definitions.length > MAX_TOOLS) throw new UserError(`It holds more than the limit of ${MAX_TOOLS} tools.`);
  const otherTools = definitions.map(({ name }) => name);
  // As JSON text, which is how the collector meets them, so that the hashes agree with traffic's.
  const redacted: typeof definitions = JSON.parse(redactCredentials(JSON.stringify(definitions), secretDigest(vault)));
  const candidates = redacted.map((definition, index): Candidate => {
    const tool = plainLabel(definition.name);
    if (tool === '') throw new UserError(`Tool ${index + 1}: its name has no visible character.`);
    return { agent, tool, hash: definitionHash(definition), definition, otherTools };
  });
  return [...new Map(candidates.map((one) => [versionKey(one), one])).values()];
}

async function versionsOf(sql: Sql, projectId: number, candidates: Candidate[]): Promise<(Version | undefined)[]> {
  const histories = await loadVersions(sql, projectId, candidates);
  return candidates.map((one) => versionByHash(histories.get(toolKey(one)) ?? [], one.hash));
}

/** Takes the text of a JSON or YAML file of tools. With a commit, it is a release's announcement. All or nothing. */
export async function addDefinitions(
  access: Access,
  text: string,
  { agent, approve, commit }: { agent: string; approve?: boolean; commit?: string },
): Promise<{ items: AddedDefinition[] }> {
  const projectId = demand(access, 'tune');
  const vault = await vaultOf(projectId);
  const candidates = readCandidates(vault, agent, text);
  const rows = candidates.map((one) => ({ ...versionRow(projectId, one), added_by: access.actor.name }));
  const approval: Review = { decision: 'approved', versions: [] };

  const items = await transaction(async (sql) => {
    const context = { sql, vault, quiet: false };
    await lockTools(sql, projectId, candidates);
    const before = await versionsOf(sql, projectId, candidates);
    const take = await roomFor(sql, projectId, candidates);
    if (candidates.some((one, at) => !before[at] && take(one, 'file'))) {
      throw new UserError(`An agent can have ${MAX_TOOLS} tools, and a project ${MAX_PROJECT_VERSIONS} versions.`);
    }
    if (commit) {
      const release = { announced_at: new Date(), commit: plainLabel(redactCredentials(commit, secretDigest(vault))) };
      const announced = rows.map((row, at) => ({ ...row, ...release, planned: !before[at]?.firstSeenAt }));
      await insertRows(sql, 'tool_versions', announced, ANNOUNCE);
    } else await insertRows(sql, 'tool_versions', rows, 'ON CONFLICT DO NOTHING');
    if (approve) {
      // Uploading an old file again must not overturn a rejection.
      const versions = candidates.filter((_, at) => before[at]?.review !== 'rejected');
      approval.versions = await applyReview(context, access.actor.name, { ...approval, versions });
    }
    await settleTools(context, candidates);
    const after = await versionsOf(sql, projectId, candidates);
    return after.flatMap((one, at) =>
      one ? { tool: one.tool, hash: one.hash, isNew: !before[at], standing: one.standing, verdict: one.verdict } : [],
    );
  });

  await logAccess(access, commit ? 'tool.announce' : 'tool.import', agent, commit);
  await logReview(access, approval);
  return { items };
}
