import type { RaisedFinding } from '@/lib/alerts/raise-findings';
import { pool } from '@/lib/db/pool';
import type { RulesConfig } from '@/lib/rules/config';
import { exceptionFor } from '@/lib/rules/tuning';
import { changeFindings } from '@/lib/tools/change-findings';
import { loadVersions } from '@/lib/tools/load-versions';
import type { ToolRef } from '@/lib/tools/types';

/** `exception` is the id of the one that silences it. */
export type JudgedChange = RaisedFinding & { exception?: string };

/** Gives what `tool-definition-changed` makes of the registry under any configuration, newest first. */
export async function loadDefinitionChanges(projectId: number): Promise<(config: RulesConfig) => JudgedChange[]> {
  const { rows: tools } = await pool().query<ToolRef>(
    `SELECT agent, tool FROM tool_versions WHERE project_id = $1 AND hash <> ''
     GROUP BY agent, tool HAVING count(*) > 1 OR bool_or(review = 'rejected')`,
    [projectId],
  );
  const histories = [...(await loadVersions(pool(), projectId, tools)).values()];
  return (config) =>
    histories
      .flatMap((versions) => changeFindings(versions, config))
      .map((finding) => ({ ...finding, exception: exceptionFor(finding.rule, config, { ...finding, value: '' })?.id }))
      .sort((a, b) => b.time - a.time);
}
