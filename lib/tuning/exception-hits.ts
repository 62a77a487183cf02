import { type Access, demand } from '@/lib/access/access';
import { believableTime, type Projection } from '@/lib/analysis/projection';
import { groupBy, latest } from '@/lib/collections';
import { insertRows, type Row } from '@/lib/db/bulk';
import { db } from '@/lib/db/client';
import { pool } from '@/lib/db/pool';
import { vaultOf } from '@/lib/keys/vault';
import { entryOf } from '@/lib/rules/config';
import { currentConfig } from './current-config';

export interface ExceptionHits {
  id: string;
  hits: number;
  lastHitAt: Date | null;
}

const nameOf = (rule: string, exception: string): string => `${rule}/${exception}`;

export const projectExceptionHits: Projection = ({ sql, vault, sessionKeys }) => {
  const rows: Row[] = [];
  return {
    add(analysed) {
      for (const [name, hits] of groupBy(analysed.silenced, (hit) => nameOf(hit.finding.rule, hit.exception))) {
        rows.push({
          project_id: vault.projectId,
          session_key: analysed.key,
          exception: vault.digest('exception', name),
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

/** How many findings each of a rule's exceptions has silenced, among the sessions that are still stored. */
export async function exceptionHits(access: Access, rule: string): Promise<ExceptionHits[]> {
  const projectId = demand(access, 'read-names');
  const vault = await vaultOf(projectId);
  const exceptions = entryOf((await currentConfig(pool(), vault)).rules, rule)?.exceptions ?? [];
  if (exceptions.length === 0) return [];
  const totals = await db().exceptionHit.groupBy({
    by: 'exception',
    where: { projectId },
    _sum: { count: true },
    _max: { lastAt: true },
  });
  const byDigest = new Map(totals.map((total) => [total.exception, total]));
  return exceptions.map(({ id }) => {
    const total = byDigest.get(vault.digest('exception', nameOf(rule, id)));
    return { id, hits: total?._sum.count ?? 0, lastHitAt: total?._max.lastAt ?? null };
  });
}
