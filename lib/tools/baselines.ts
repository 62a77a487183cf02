import type { Sql } from '@/lib/db/pool';
import type { ToolRef } from './types';

export interface DefinitionChange extends ToolRef {
  /** When traffic first showed the new definition. */
  time: Date;
  /** Approved, or announced beforehand. The tool's baselines start again from such a change. */
  accepted: boolean;
}

/** Every version in traffic but each tool's first, oldest first. */
export async function definitionChanges(sql: Sql, projectId: number): Promise<DefinitionChange[]> {
  const { rows } = await sql.query<DefinitionChange>(
    `SELECT agent, tool, first_seen_at AS time, standing IN ('approved', 'announced') AS accepted
     FROM (SELECT agent, tool, first_seen_at, standing,
             row_number() OVER (PARTITION BY agent, tool ORDER BY first_seen_at, hash) AS place
           FROM tool_versions
           WHERE project_id = $1 AND hash <> '' AND standing <> 'copy' AND first_seen_at IS NOT NULL) versions
     WHERE place > 1 ORDER BY first_seen_at`,
    [projectId],
  );
  return rows;
}
