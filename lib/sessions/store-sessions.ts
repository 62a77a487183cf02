import { believableTime, type Projection } from '@/lib/analysis/projection';
import { type Row, upsertRows } from '@/lib/db/bulk';
import { SEVERITIES } from '@/lib/rules/types';
import { plainName } from '@/lib/sensitive/plain-name';
import { sealSummary } from './summary';

export const projectSessions: Projection = ({ sql, vault, config, sessionKeys }) => {
  const rows: Row[] = [];
  const gone = new Set(sessionKeys);
  return {
    add(analysed) {
      const { key, session, findings } = analysed;
      gone.delete(key);
      rows.push({
        project_id: vault.projectId,
        key,
        agent: analysed.agent,
        environment: session.environment ? plainName(session.environment) : null,
        user_key: session.userId ? vault.digest('user', session.userId) : null,
        started_at: believableTime(session.start, analysed),
        ended_at: believableTime(session.end, analysed),
        last_arrival_at: analysed.lastArrivalAt,
        span_count: session.spanCount,
        turn_count: session.steps.filter((step) => step.kind === 'user' && !step.subAgent).length,
        call_count: session.steps.filter((step) => step.kind === 'tool_call').length,
        failure_count: session.steps.filter((step) => step.kind === 'tool_result' && step.failed).length,
        finding_count: findings.length,
        severity: SEVERITIES.findLast((level) => findings.some(({ severity }) => severity === level)) ?? null,
        has_gaps: session.gaps.length > 0,
        sealed_summary: sealSummary(vault, key, session, config),
      });
    },
    async store() {
      await upsertRows(sql, 'sessions', ['project_id', 'key'], rows);
      if (gone.size === 0) return;
      await sql.query('DELETE FROM sessions WHERE project_id = $1 AND key = ANY($2)', [vault.projectId, [...gone]]);
    },
  };
};
