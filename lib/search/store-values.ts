import { believableTime, type Projection } from '@/lib/analysis/projection';
import { type Row, upsertRows } from '@/lib/db/bulk';
import { asSent, bucketOf, valueDigester } from './digests';
import { valuesOf } from './session-values';

export const projectValues: Projection = ({ sql, vault, sessionKeys }) => {
  const digestOf = valueDigester(vault);
  const rows: Row[] = [];
  const gone = new Set(sessionKeys);
  return {
    add(analysed) {
      gone.delete(analysed.key);
      const digests = [digestOf(analysed.key)];
      for (const [key, sent] of valuesOf(analysed.session, analysed.lineage))
        digests.push(sent ? asSent(digestOf(key)) : digestOf(key));
      rows.push({
        project_id: vault.projectId,
        session_key: analysed.key,
        ended_at: believableTime(analysed.session.end, analysed),
        digests: `{${digests}}`,
        buckets: `{${[...new Set(digests.map(bucketOf))]}}`,
      });
    },
    async store() {
      await upsertRows(sql, 'session_values', ['project_id', 'session_key'], rows);
      if (gone.size === 0) return;
      const values = [vault.projectId, [...gone]];
      await sql.query('DELETE FROM session_values WHERE project_id = $1 AND session_key = ANY($2)', values);
    },
  };
};
