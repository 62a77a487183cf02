import type { Stream } from '@/lib/calls/stream';
import { pool } from '@/lib/db/pool';

export interface StreamFilter {
  agent?: string;
  tool?: string;
}

/** Each tool that has been called, once for each environment. */
export async function toolStreams(projectId: number, { agent, tool }: StreamFilter): Promise<Stream[]> {
  const { rows } = await pool().query<Stream>(
    `SELECT DISTINCT project_id AS "projectId", agent, tool, environment FROM tool_tallies
     WHERE project_id = $1 AND width = 60 AND ($2::text IS NULL OR agent = $2) AND ($3::text IS NULL OR tool = $3)
     ORDER BY agent, tool, environment`,
    [projectId, agent, tool],
  );
  return rows;
}

/** Each agent that has sent live spans, once for each environment. None when the filter names a tool. */
export async function agentStreams(projectId: number, { agent, tool }: StreamFilter): Promise<Stream[]> {
  if (tool !== undefined) return [];
  // Hops along the index from one agent and environment to the next, past all their minutes.
  const next = (after: string): string =>
    `SELECT agent, environment FROM agent_minutes WHERE project_id = $1 AND ($2::text IS NULL OR agent = $2) ${after}
     ORDER BY agent, environment LIMIT 1`;
  const { rows } = await pool().query<Pick<Stream, 'agent' | 'environment'>>(
    `WITH RECURSIVE found AS ((${next('')}) UNION ALL
       SELECT later.* FROM found, LATERAL (${next('AND (agent, environment) > (found.agent, found.environment)')}) later)
     SELECT * FROM found`,
    [projectId, agent],
  );
  return rows.map((row) => ({ ...row, projectId, tool: '' }));
}
