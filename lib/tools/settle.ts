import { raiseFindings } from '@/lib/alerts/raise-findings';
import type { Context } from '@/lib/alerts/update-alerts';
import { toolDefinitionChanged } from '@/lib/rules/tools/tool-definition-changed';
import { currentConfig } from '@/lib/tuning/current-config';
import { changeFindings, changeIdentity, type Refused, refusalFindings } from './change-findings';
import { loadVersions } from './load-versions';
import type { ToolRef, Version } from './types';
import { isSeenOutdated } from './versions';

async function storeStandings({ sql, vault }: Context, versions: Version[]): Promise<void> {
  const rows = versions.flatMap((version) => {
    const { agent, tool, hash, standing, copies } = version;
    const shared = { agent, tool, watch_after: isSeenOutdated(version) ? null : version.outdatedAt };
    return [{ ...shared, hash, standing }, ...copies.map((copy) => ({ ...shared, hash: copy, standing: 'copy' }))];
  });
  await sql.query(
    `UPDATE tool_versions v SET standing = t.standing, watch_after = t.watch_after
     FROM json_populate_recordset(NULL::tool_versions, $2) t
     WHERE v.project_id = $1 AND (v.agent, v.tool, v.hash) = (t.agent, t.tool, t.hash)
       AND (v.standing, v.watch_after) IS DISTINCT FROM (t.standing, t.watch_after)`,
    [vault.projectId, JSON.stringify(rows)],
  );
}

/** Judges these tools afresh, and brings their standings and findings into line. Needs `lockTools`. */
export async function settleTools(context: Context, tools: ToolRef[], refused: Refused[] = []): Promise<void> {
  const { sql, vault, quiet } = context;
  const config = await currentConfig(sql, vault);
  const histories = [...(await loadVersions(sql, vault.projectId, tools)).values()];
  const versions = histories.flat();
  await storeStandings(context, versions);
  // Late spans can show that a supposed change came first, or was a partial copy. A reviewed one keeps its finding.
  const former = versions.flatMap((version) =>
    [...(version.review ? [] : [version.hash]), ...version.copies].map((hash) => changeIdentity(version, hash)),
  );
  const findings = [
    ...histories.flatMap((history) => changeFindings(history, config)),
    ...refused.flatMap((one) => refusalFindings(one, config)),
  ];
  const replaces = [...former, ...findings.map(({ identity }) => identity)].map((identity) => ({
    rule: toolDefinitionChanged.id,
    identity,
  }));
  await raiseFindings(sql, vault, findings, { quiet, replaces });
}
