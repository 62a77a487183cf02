import type { Sql } from '@/lib/db/pool';
import { type ToolRef, toolColumns } from './types';

/**
 * Comes before adding, reviewing or judging versions, so that two workers that each meet a new one see each other's.
 * Traffic that shows only known versions does without it, and locks its rows in this same order.
 */
export async function lockTools(sql: Sql, projectId: number, tools: ToolRef[]): Promise<void> {
  await sql.query("SELECT pg_advisory_xact_lock(hashtextextended('tool-registry', $1))", [projectId]);
  await sql.query(
    `SELECT FROM tool_versions WHERE project_id = $1 AND (agent, tool) IN (SELECT * FROM unnest($2::text[], $3::text[]))
     ORDER BY agent, tool, hash FOR UPDATE`,
    [projectId, ...toolColumns(tools)],
  );
}
