import type { Row } from '@/lib/db/bulk';
import type { Sql } from '@/lib/db/pool';
import { auditTool } from '@/lib/policy/audit-tool';
import type { ToolDefinition } from '@/lib/session/types';
import { MAX_DEFINITION_LENGTH, MAX_PROJECT_VERSIONS, MAX_TOOLS, MAX_UNREVIEWED_VERSIONS } from './limits';
import { type StoredDefinition, type ToolRef, toolKey } from './types';

export interface Candidate extends ToolRef {
  /** Empty, like the definition, for a tool that was only called. */
  hash: string;
  definition?: ToolDefinition;
  /** The names of the tools offered beside it. */
  otherTools?: string[];
}

export type Refusal = 'too-many-tools' | 'too-many-versions';

export const versionKey = ({ agent, tool, hash }: Candidate): string => `${agent}\n${tool}\n${hash}`;

function textOf({ name, description, parameters }: ToolDefinition): string {
  const whole = JSON.stringify({ name, description, parameters });
  if (whole.length <= MAX_DEFINITION_LENGTH) return whole;
  const clipped: StoredDefinition = {
    name: name.slice(0, MAX_DEFINITION_LENGTH),
    description: description.slice(0, MAX_DEFINITION_LENGTH),
    clipped: true,
  };
  return JSON.stringify(clipped);
}

export function versionRow(projectId: number, { agent, tool, hash, definition, otherTools }: Candidate): Row {
  return {
    project_id: projectId,
    agent,
    tool,
    hash,
    definition: definition ? textOf(definition) : null,
    verdict: definition ? auditTool(definition, { otherTools }).verdict : 'ok',
  };
}

/** Gives a function that takes room for one new row, or says which limit is in the way. Needs the lock. */
export async function roomFor(
  sql: Sql,
  projectId: number,
  candidates: ToolRef[],
): Promise<(candidate: Candidate, source: 'traffic' | 'file') => Refusal | undefined> {
  const { rows } = await sql.query<ToolRef & { defined: boolean; unreviewed: number }>(
    `SELECT agent, tool, bool_or(hash <> '') AS defined,
       count(*) FILTER (WHERE hash <> '' AND review IS NULL AND added_by IS NULL)::int AS unreviewed
     FROM tool_versions WHERE project_id = $1 AND agent = ANY($2) GROUP BY agent, tool`,
    [projectId, [...new Set(candidates.map(({ agent }) => agent))]],
  );
  const all = await sql.query('SELECT count(*)::int FROM tool_versions WHERE project_id = $1', [projectId]);
  let total: number = all.rows[0].count;
  const unreviewed = new Map(rows.flatMap((row) => (row.defined ? [[toolKey(row), row.unreviewed]] : [])));
  const tools = new Map<string, number>();
  const count = (group: string): unknown => tools.set(group, (tools.get(group) ?? 0) + 1);
  for (const { agent, defined } of rows) count(`${defined} ${agent}`);

  return (candidate, source) => {
    const defined = candidate.hash !== '';
    const group = `${defined} ${candidate.agent}`;
    const versions = defined ? unreviewed.get(toolKey(candidate)) : undefined;
    if (total >= MAX_PROJECT_VERSIONS) return 'too-many-tools';
    if (versions === undefined && (tools.get(group) ?? 0) >= MAX_TOOLS) return 'too-many-tools';
    if (source === 'traffic' && (versions ?? 0) >= MAX_UNREVIEWED_VERSIONS) return 'too-many-versions';
    if (versions === undefined) count(group);
    if (defined) unreviewed.set(toolKey(candidate), (versions ?? 0) + Number(source === 'traffic'));
    total++;
    return undefined;
  };
}
