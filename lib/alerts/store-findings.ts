import { believableTime, type Projection } from '@/lib/analysis/projection';
import { type Row, upsertRows } from '@/lib/db/bulk';
import { sealPlaces } from './places';
import { type AlertOutline, refreshAlerts } from './refresh-alerts';

interface StoredFinding {
  session_key: string;
  id: string;
  alert_id: string;
}

const keyOf = ({ session_key, id }: StoredFinding): string => `${session_key}/${id}`;

export const projectFindings: Projection = ({ sql, vault, sessionKeys }) => {
  const rows = new Map<string, Row & StoredFinding>();
  const alerts = new Map<string, AlertOutline>();
  return {
    add(analysed) {
      const { key, agent, findings } = analysed;
      for (const finding of findings) {
        const { rule, tool, target } = finding;
        const id = vault.digest('finding', finding.identity);
        const alertId = vault.digest('alert', JSON.stringify([rule, agent, tool, target]));
        const row = {
          project_id: vault.projectId,
          session_key: key,
          id,
          alert_id: alertId,
          rule,
          agent,
          tool,
          target,
          severity: finding.severity,
          trace_id: finding.traceId,
          time: believableTime(finding.time, analysed),
          facts: finding.facts,
          sealed_places: sealPlaces(vault, id, finding),
        };
        rows.set(keyOf(row), row);
        alerts.set(alertId, { rule, agent, tool, target, facts: finding.facts });
      }
    },
    async store() {
      const { rows: before } = await sql.query<StoredFinding>(
        'SELECT session_key, id, alert_id FROM findings WHERE project_id = $1 AND session_key = ANY($2)',
        [vault.projectId, sessionKeys],
      );
      const withdrawn = before.filter((finding) => !rows.has(keyOf(finding)));
      if (withdrawn.length > 0) {
        await sql.query(
          `DELETE FROM findings WHERE project_id = $1 AND session_key = ANY($2) AND session_key || '/' || id = ANY($3)`,
          [vault.projectId, withdrawn.map((finding) => finding.session_key), withdrawn.map(keyOf)],
        );
      }
      await upsertRows(sql, 'findings', ['project_id', 'session_key', 'id'], [...rows.values()]);
      await refreshAlerts(
        sql,
        vault.projectId,
        alerts,
        before.map((finding) => finding.alert_id),
      );
    },
  };
};
