import { groupBy } from '@/lib/collections';
import type { Sql } from '@/lib/db/pool';
import { type StoredVersion, type ToolRef, toolColumns, toolKey, type Version } from './types';
import { judgeVersions } from './versions';

/** The versions of each of these tools that has a definition, by `toolKey`. */
export async function loadVersions(sql: Sql, projectId: number, tools: ToolRef[]): Promise<Map<string, Version[]>> {
  const { rows } = await sql.query<Omit<StoredVersion, 'definition'> & { definition: string }>(
    `SELECT agent, tool, hash, definition, verdict, first_seen_at AS "firstSeenAt", last_seen_at AS "lastSeenAt",
       first_sighting AS "firstSighting", last_sighting AS "lastSighting", created_at AS "createdAt",
       added_by AS "addedBy", announced_at AS "announcedAt", planned, commit, review, reviewed_by AS "reviewedBy",
       reviewed_at AS "reviewedAt"
     FROM tool_versions
     WHERE project_id = $1 AND (agent, tool) IN (SELECT * FROM unnest($2::text[], $3::text[])) AND hash <> ''`,
    [projectId, ...toolColumns(tools)],
  );
  const stored = rows.map((row): StoredVersion => ({ ...row, definition: JSON.parse(row.definition) }));
  return new Map([...groupBy(stored, toolKey)].map(([key, versions]) => [key, judgeVersions(versions)]));
}
