import { pool } from '@/lib/db/pool';

export interface QueueHealth {
  project: string;
  /** Traces and sessions that wait for analysis. */
  pending: number;
  setAside: number;
  /** The age of the oldest live one. Imports and re-analysis wait their turn, and do not count. */
  lagSeconds: number;
}

/** Of every project, or of one. The caller has authorised it. */
export async function queueHealth(projectId?: number): Promise<QueueHealth[]> {
  const { rows } = await pool().query<QueueHealth>(
    `SELECT slug AS project, count(j.id) FILTER (WHERE set_aside_at IS NULL)::int AS pending,
       count(set_aside_at)::int AS "setAside",
       greatest(0, extract(epoch FROM now() - min(j.created_at) FILTER (WHERE NOT quiet AND set_aside_at IS NULL)))::float8
         AS "lagSeconds"
     FROM projects p LEFT JOIN analysis_jobs j ON j.project_id = p.id WHERE $1::int IS NULL OR p.id = $1 GROUP BY slug`,
    [projectId],
  );
  return rows;
}

export async function databaseBytes(): Promise<number> {
  return (await pool().query('SELECT pg_database_size(current_database())::float8 AS bytes')).rows[0].bytes;
}
