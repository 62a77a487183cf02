import { tryLock } from '@/lib/analysis/queue';
import { upsertRows } from '@/lib/db/bulk';
import { type Sql, transaction } from '@/lib/db/pool';
import { loadTraces } from '@/lib/evidence/load';
import type { Vault } from '@/lib/keys/vault';
import { cutoffsOf } from './policy';
import { deleteParts } from './remove-evidence';
import { REMOVED_DIGEST } from './removed-spans';

// Traces of no session: those with ordinary log lines only, those that broke analysis, and the outlines of removed ones.

interface Loose {
  traceId: string;
  hasContent: boolean;
  since?: Date;
}

const TRACES_A_BATCH = 200;

export function markLoose(sql: Sql, projectId: number, traces: Loose[]): Promise<void> {
  const rows = traces.map(({ traceId, hasContent, since = new Date() }) => ({
    project_id: projectId,
    trace_id: traceId,
    has_content: hasContent,
    since,
  }));
  return upsertRows(sql, 'loose_traces', ['project_id', 'trace_id'], rows);
}

async function giveUpSetAside(sql: Sql, projectId: number, cutoff: Date): Promise<void> {
  const { rows } = await sql.query<Loose>(
    `WITH given_up AS (
       DELETE FROM analysis_jobs WHERE project_id = $1 AND set_aside_at IS NOT NULL AND trace_id IS NOT NULL
       AND created_at < $2 RETURNING trace_id, created_at)
     SELECT trace_id AS "traceId", true AS "hasContent", max(created_at) AS since FROM given_up GROUP BY 1 ORDER BY 1`,
    [projectId, cutoff],
  );
  await markLoose(sql, projectId, rows);
}

/** One batch. Content goes after the content period, and outlines after that of records. Returns whether more may be due. */
export function expireLooseTraces(vault: Vault, hasContent: boolean): Promise<boolean> {
  const { projectId } = vault;
  return transaction(async (sql) => {
    const cutoff = (await cutoffsOf(sql, projectId))[hasContent ? 'content' : 'records'];
    if (hasContent) await giveUpSetAside(sql, projectId, cutoff);
    const isDue = 'project_id = $1 AND has_content = $2 AND since < $3';
    const values = [projectId, hasContent, cutoff];
    const idsOf = async (text: string, given: unknown[]): Promise<string[]> =>
      (await sql.query<{ trace_id: string }>(text, given)).rows.map((row) => row.trace_id);
    const due = await idsOf(`SELECT trace_id FROM loose_traces WHERE ${isDue} LIMIT ${TRACES_A_BATCH}`, values);
    if (due.length === 0) return false;
    const locked = [...(await tryLock(sql, projectId, due))];
    const taken = await idsOf(`DELETE FROM loose_traces WHERE ${isDue} AND trace_id = ANY($4) RETURNING trace_id`, [
      ...values,
      locked,
    ]);
    const ofTaken = 'FROM traces WHERE project_id = $1 AND trace_id = ANY($2)';
    await sql.query(`DELETE ${ofTaken} AND session_keys = '{}'`, [projectId, taken]);
    const inUse = new Set(await idsOf(`SELECT trace_id ${ofTaken}`, [projectId, taken]));
    const unused = taken.filter((id) => !inUse.has(id));

    const doomed: [string, string][] = [];
    const left: Loose[] = [];
    for (const { traceId, parts, removed, arrivedAt } of await loadTraces(sql, vault, unused)) {
      if (parts.length > 0 && (!hasContent || arrivedAt >= cutoff)) {
        left.push({ traceId, hasContent: true, since: arrivedAt });
        continue;
      }
      for (const { digest } of parts) doomed.push([traceId, digest]);
      // The outline of an erased session stays for good, to stop a resend.
      if (removed.length === 0 || removed.some(({ erased }) => erased)) continue;
      if (hasContent) left.push({ traceId, hasContent: false });
      else doomed.push([traceId, REMOVED_DIGEST]);
    }
    await deleteParts(sql, projectId, doomed);
    await markLoose(sql, projectId, left);
    return taken.length > 0;
  });
}
