import { raiseFindings } from '@/lib/alerts/raise-findings';
import { resolveAlerts } from '@/lib/alerts/resolve-alerts';
import { tryLock } from '@/lib/analysis/queue';
import { pool, type Sql, transaction } from '@/lib/db/pool';
import { vaultOf } from '@/lib/keys/vault';
import { telemetrySilent } from '@/lib/rules/monitors/telemetry-silent';
import { currentConfig } from '@/lib/tuning/current-config';
import { openAgentWatch, waitingSince } from './agent-watch';
import { activeAlerts } from './resolve-settled';

const rule = telemetrySilent.id;

async function judgeBacklog(sql: Sql, projectId: number): Promise<void> {
  if ((await tryLock(sql, projectId, ['monitors\nbacklog'])).size === 0) return;
  const vault = await vaultOf(projectId);
  const stream = { projectId, agent: '', tool: '', environment: '' };
  const watch = openAgentWatch(stream, await currentConfig(sql, vault));
  if (!watch) return;
  const { verdicts } = watch.watcher.read({
    minutes: [],
    now: Date.now(),
    waitingSince: await waitingSince(sql, projectId),
  });
  if (verdicts.length === 0) await resolveAlerts(sql, projectId, { rule, agent: '', target: 'analysis' });
  // The oldest trace changes as a slow worker goes on, but it is still the same backlog.
  else if ((await activeAlerts(sql, stream, [rule])).length === 0) {
    await raiseFindings(
      sql,
      vault,
      verdicts.map((verdict) => ({ ...verdict, agent: '', tool: '' })),
      { quiet: false },
    );
  }
}

/** Every process runs this on its main thread, because a worker that has stopped cannot report itself. */
export async function judgeBacklogs(): Promise<void> {
  const { rows } = await pool().query<{ id: number }>(
    `SELECT project_id AS id FROM analysis_jobs
     WHERE NOT quiet AND set_aside_at IS NULL AND created_at < now() - interval '1 minute'
     UNION SELECT projects.id FROM projects JOIN alerts ON project_id = projects.id
     WHERE rule = $1 AND target = 'analysis' AND status IN ('open', 'acknowledged', 'snoozed')`,
    [rule],
  );
  for (const { id } of rows) await transaction((sql) => judgeBacklog(sql, id));
}
