import { type Access, demand } from '@/lib/access/access';
import { believableTime, type Projection } from '@/lib/analysis/projection';
import { groupBy, latest } from '@/lib/collections';
import { insertRows, type Row } from '@/lib/db/bulk';
import { pool } from '@/lib/db/pool';
import { type Vault, vaultOf } from '@/lib/keys/vault';
import { ruleById } from '@/lib/rules/catalogue';
import { entryOf } from '@/lib/rules/config';
import { toolDefinitionChanged } from '@/lib/rules/tools/tool-definition-changed';
import { currentConfig } from './current-config';
import { loadDefinitionChanges } from './definition-changes';

export interface ExceptionHits {
  id: string;
  hits: number;
  lastHitAt: Date | null;
}

/** A person chooses an exception's id, so it is not stored in plain. */
export const exceptionDigest = (vault: Vault, rule: string, id: string): string =>
  vault.digest('exception', `${rule}/${id}`);

export const projectExceptionHits: Projection = ({ sql, vault, sessionKeys }) => {
  const rows: Row[] = [];
  return {
    add(analysed) {
      const groups = groupBy(analysed.silenced, (hit) => exceptionDigest(vault, hit.finding.rule, hit.exception));
      for (const [exception, hits] of groups) {
        rows.push({
          project_id: vault.projectId,
          session_key: analysed.key,
          exception,
          count: hits.length,
          last_at: latest(hits.map(({ finding }) => believableTime(finding.time, analysed))),
        });
      }
    },
    async store() {
      await sql.query('DELETE FROM exception_hits WHERE project_id = $1 AND session_key = ANY($2)', [
        vault.projectId,
        sessionKeys,
      ]);
      await insertRows(sql, 'exception_hits', rows);
    },
  };
};

/** How many findings each of a rule's exceptions has silenced, in what is still stored. */
export async function exceptionHits(access: Access, rule: string): Promise<ExceptionHits[]> {
  const vault = await vaultOf(demand(access, 'read-names'));
  const config = await currentConfig(pool(), vault);
  const exceptions = entryOf(config.rules, rule)?.exceptions ?? [];
  if (exceptions.length === 0) return [];
  if (rule === toolDefinitionChanged.id) {
    const silenced = groupBy((await loadDefinitionChanges(vault.projectId))(config), (one) => one.exception ?? '');
    return exceptions.map(({ id }) => {
      const hits = silenced.get(id) ?? [];
      return { id, hits: hits.length, lastHitAt: hits[0] ? new Date(hits[0].time) : null };
    });
  }
  const totals =
    ruleById(rule)?.group === 'monitors'
      ? 'count(*)::int AS hits, max(time) AS last FROM monitor_exception_hits'
      : 'sum(count)::int AS hits, max(last_at) AS last FROM exception_hits';
  const { rows } = await pool().query<{ exception: string; hits: number; last: Date }>(
    `SELECT exception, ${totals} WHERE project_id = $1 GROUP BY exception`,
    [vault.projectId],
  );
  const byDigest = new Map(rows.map((row) => [row.exception, row]));
  return exceptions.map(({ id }) => {
    const row = byDigest.get(exceptionDigest(vault, rule, id));
    return { id, hits: row?.hits ?? 0, lastHitAt: row?.last ?? null };
  });
}
