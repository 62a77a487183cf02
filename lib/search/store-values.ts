import { hash } from 'node:crypto';
import { type Batch, believableTime, type Projection } from '@/lib/analysis/projection';
import { deleteOthers, type Row, upsertRows } from '@/lib/db/bulk';
import { perStep } from '@/lib/session/per-step';
import type { Step } from '@/lib/session/types';
import { asSent, bucketOf, valueDigester } from './digests';
import { idsOf, valuesOf } from './session-values';

/** A session's own row has the values of its last steps. Earlier ones are in parts, which a new turn leaves alone. */
const STEPS_A_PART = 256;

type Columns = { digests: string; buckets: string };
type PartRow = Columns & { project_id: number; session_key: string; part: number; checksum: string };

const formOf = ({ session_key, part, checksum }: PartRow): string => `${session_key} ${part} ${checksum}`;

async function storeParts({ sql, vault: { projectId }, sessionKeys }: Batch, parts: PartRow[]): Promise<void> {
  const { rows: before } = await sql.query<PartRow>(
    'SELECT session_key, part, checksum FROM earlier_values WHERE project_id = $1 AND session_key = ANY($2)',
    [projectId, sessionKeys],
  );
  const stored = new Set(before.map(formOf));
  const changed = parts.filter((row) => !stored.has(formOf(row)));
  await upsertRows(sql, 'earlier_values', ['project_id', 'session_key', 'part'], changed);
  if (before.length > 0) await deleteOthers(sql, 'earlier_values', projectId, sessionKeys, ['part'], parts);
}

export const projectValues: Projection = (batch) => {
  const { sql, vault, sessionKeys } = batch;
  const digestOf = valueDigester(vault);
  const rows: Row[] = [];
  const parts: PartRow[] = [];
  const gone = new Set(sessionKeys);

  function columnsOf(values: Map<string, boolean>): Columns {
    const digests = Array.from(values, ([value, sent]) => (sent ? asSent(digestOf(value)) : digestOf(value)));
    return { digests: `{${digests}}`, buckets: `{${[...new Set(digests.map(bucketOf))]}}` };
  }

  return {
    add(analysed) {
      const { key, session, lineage, context } = analysed;
      const { steps } = session;
      const owner = { project_id: vault.projectId, session_key: key };
      gone.delete(key);
      const partEndingAt = perStep(session, 'earlier values', (last): PartRow => {
        const part = Math.floor(context.orderOf(last) / STEPS_A_PART);
        const columns = columnsOf(valuesOf(steps.slice(part * STEPS_A_PART, (part + 1) * STEPS_A_PART), lineage));
        return { ...owner, ...columns, part, checksum: hash('sha256', columns.digests).slice(0, 16) };
      });
      let first = 0;
      for (; first + STEPS_A_PART < steps.length; first += STEPS_A_PART)
        parts.push(partEndingAt(steps[first + STEPS_A_PART - 1] as Step));

      const values = valuesOf(steps.slice(first), lineage);
      for (const id of [key, ...idsOf(session)]) values.getOrInsert(id, false);
      rows.push({ ...owner, ended_at: believableTime(session.end, analysed), ...columnsOf(values) });
    },
    async store() {
      await upsertRows(sql, 'session_values', ['project_id', 'session_key'], rows);
      await storeParts(batch, parts);
      if (gone.size === 0) return;
      const values = [vault.projectId, [...gone]];
      await sql.query('DELETE FROM session_values WHERE project_id = $1 AND session_key = ANY($2)', values);
    },
  };
};
