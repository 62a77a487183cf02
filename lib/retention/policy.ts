import { pool, type Sql } from '@/lib/db/pool';
import { DEFAULT_PERIODS, type Periods } from './periods';

/** What last arrived before these times is due. */
export interface Cutoffs {
  content: Date;
  records: Date;
}

const HOUR = 3600_000;
const DEFAULTS = `${DEFAULT_PERIODS.contentHours}, ${DEFAULT_PERIODS.recordDays}`;
const INSERT = 'INSERT INTO retention_policies AS policy (project_id, content_hours, record_days)';

/** By the database's clock, which also stamps arrivals. Read for each batch, so a longer period applies at once. */
export async function cutoffsOf(sql: Sql, projectId: number, periods?: Periods): Promise<Cutoffs & Periods> {
  const { rows } = await sql.query(
    `SELECT now(), (SELECT json_build_object('contentHours', content_hours, 'recordDays', record_days)
       FROM retention_policies WHERE project_id = $1) AS saved`,
    [projectId],
  );
  const { contentHours, recordDays }: Periods = periods ?? rows[0].saved ?? DEFAULT_PERIODS;
  const before = (hours: number): Date => new Date(rows[0].now.getTime() - hours * HOUR);
  return { contentHours, recordDays, content: before(contentHours), records: before(recordDays * 24) };
}

export async function storePeriods(projectId: number, { contentHours, recordDays }: Periods): Promise<void> {
  await pool().query(
    `${INSERT} VALUES ($1, $2, $3) ON CONFLICT (project_id)
     DO UPDATE SET content_hours = $2, record_days = $3, sweep_at = now(), prune_at = now()`,
    [projectId, contentHours, recordDays],
  );
}

export async function sweepSoon(sql: Sql, projectId: number): Promise<void> {
  await sql.query(`${INSERT} VALUES ($1, ${DEFAULTS}) ON CONFLICT (project_id) DO UPDATE SET sweep_at = now()`, [
    projectId,
  ]);
}

/** Takes the projects that are due, so that of any number of workers one sweeps each. */
export async function claimProjects(column: 'sweep_at' | 'prune_at', every: string, busy: number[]): Promise<number[]> {
  await pool().query(
    `${INSERT} SELECT id, ${DEFAULTS} FROM projects
     WHERE id NOT IN (SELECT project_id FROM retention_policies) ORDER BY id ON CONFLICT DO NOTHING`,
  );
  const { rows } = await pool().query<{ project_id: number }>(
    `UPDATE retention_policies SET ${column} = now() + $1::interval WHERE project_id IN (
       SELECT project_id FROM retention_policies WHERE ${column} <= now() AND project_id <> ALL($2) FOR UPDATE SKIP LOCKED)
     RETURNING project_id`,
    [every, busy],
  );
  return rows.map((row) => row.project_id);
}
