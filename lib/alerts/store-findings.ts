import { believableTime, type Projection } from '@/lib/analysis/projection';
import { carried } from '@/lib/session/per-step';
import { type FindingRow, keyOf, STORED_COLUMNS, type StoredFinding, toFindingRow } from './finding-row';
import { replaceFindings } from './update-alerts';

/** How long a session must be silent before a finding in a trace with no root is announced. */
const QUIET_MS = 30_000;
/** A connection's trace may never end, nor its session go quiet. */
const LONGEST_WAIT_MS = 5 * 60_000;

/** A finding settles once. A quiet batch neither starts the wait nor cuts it short. */
function settleTime({ settle_at }: FindingRow, former: StoredFinding | undefined, quiet: boolean): Date | null {
  if (quiet) return former?.settle_at ?? null;
  if (!settle_at || !former) return settle_at;
  return former.settle_at && new Date(Math.min(settle_at.getTime(), former.created_at.getTime() + LONGEST_WAIT_MS));
}

export const projectFindings: Projection = (batch) => {
  const { sql, vault, sessionKeys, quiet } = batch;
  const rows = new Map<string, FindingRow>();
  return {
    add(analysed) {
      const { key, agent, session, findings, openTraceIds, lastArrivalAt } = analysed;
      for (const finding of findings) {
        const place = { sessionKey: key, agent, environment: session.environment };
        const made = carried(session, JSON.stringify([finding, place]), () => toFindingRow(vault, finding, place));
        const row = { ...made, time: believableTime(finding.time, analysed), created_at: new Date() };
        if (openTraceIds.has(finding.traceId)) row.settle_at = new Date(lastArrivalAt.getTime() + QUIET_MS);
        rows.set(keyOf(row), row);
      }
    },
    async store() {
      const { rows: before } = await sql.query<StoredFinding>(
        `SELECT ${STORED_COLUMNS}, sealed_places FROM findings WHERE project_id = $1 AND session_key = ANY($2) AND NOT is_raised`,
        [vault.projectId, sessionKeys],
      );
      const formerById = new Map(before.map((finding) => [finding.id, finding]));
      for (const row of rows.values()) {
        const former = formerById.get(row.id);
        row.settle_at = settleTime(row, former, quiet);
        row.created_at = former?.created_at ?? row.created_at;
      }
      await replaceFindings(batch, before, [...rows.values()]);
    },
  };
};
