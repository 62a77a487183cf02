import { type Access, demand } from '@/lib/access/access';
import { type OpenSession, openSession } from '@/lib/analysis/open-session';
import { pool } from '@/lib/db/pool';
import { definitionHash } from '@/lib/policy/definition-hash';
import { type ToolPolicy, toolPolicySchema } from '@/lib/policy/tool-policy';
import { plainLabel } from '@/lib/sensitive/plain-name';
import { definitionHistory, versionByHash } from './definition-history';
import { draftPolicy, type Observed } from './draft-policy';
import { policyOf } from './tool-policies';
import type { ToolRef, Version } from './types';
import { isAccepted } from './versions';

const RECENT_ROWS = 5000;
const SAMPLED_SESSIONS = 60;
const CALLS_A_SESSION = 50;

export interface PolicyProposal {
  policy: ToolPolicy;
  /** How many calls it rests on. */
  calls: number;
  /** Sampled sessions that were not learned from. */
  leftOut: number;
}

/** Spread over the recent ones by key, so that one busy minute does not stand for the tool's whole use. */
async function sampleSessions(projectId: number, { agent, tool }: ToolRef): Promise<string[]> {
  const { rows } = await pool().query<{ key: string }>(
    `SELECT DISTINCT session_key AS key FROM (
       SELECT session_key FROM session_calls WHERE project_id = $1 AND agent = $2 AND tool = $3
       ORDER BY minute DESC LIMIT ${RECENT_ROWS}) recent
     ORDER BY key LIMIT ${SAMPLED_SESSIONS}`,
    [projectId, agent, tool],
  );
  return rows.map(({ key }) => key);
}

/** A policy that learned from an attack would allow it. */
function isDoubtful({ findings, session }: OpenSession, tool: string, versions: Version[]): boolean {
  const hasFinding = findings.some(
    (finding) => finding.severity !== 'low' && (finding.tool === tool || finding.severity !== 'medium'),
  );
  return (
    hasFinding ||
    session.steps.some((step) => {
      if (step.kind !== 'tool_description' || plainLabel(step.definition.name) !== tool) return false;
      const version = versionByHash(versions, definitionHash(step.definition));
      return version !== undefined && !isAccepted(version);
    })
  );
}

/** It reads sessions, and gives back only the names of fields and domains. `suspects` are sessions to leave out. */
export async function proposePolicy(access: Access, ref: ToolRef, suspects: string[] = []): Promise<PolicyProposal> {
  const [keys, versions, current] = await Promise.all([
    sampleSessions(demand(access, 'read-content'), ref),
    definitionHistory(access, ref.agent, ref.tool),
    policyOf(access, ref),
  ]);
  const definitions = versions.filter(isAccepted).map(({ definition }) => definition);
  const observed: Observed = { calls: [], results: [], definitions };
  let leftOut = 0;
  for (const key of keys) {
    const opened = await openSession(access, key);
    if (!opened) continue;
    const own = opened.session.steps.filter((step) => 'tool' in step && plainLabel(step.tool ?? '') === ref.tool);
    if (suspects.includes(key) || isDoubtful(opened, ref.tool, versions)) leftOut++;
    else {
      observed.calls.push(...own.filter((step) => step.kind === 'tool_call').slice(0, CALLS_A_SESSION));
      observed.results.push(...own.filter((step) => step.kind === 'tool_result').slice(0, CALLS_A_SESSION));
    }
  }
  const policy = draftPolicy(ref.tool, observed, current ?? toolPolicySchema.parse({}));
  return { policy, calls: observed.calls.length, leftOut };
}
