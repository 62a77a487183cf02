import { tryLock } from '@/lib/analysis/queue';
import { columnsOf, IN_STREAM, type Stream, valuesOf } from '@/lib/calls/stream';
import { groupBy } from '@/lib/collections';
import { insertRows } from '@/lib/db/bulk';
import { pool, type Sql } from '@/lib/db/pool';

export interface MonitorWork {
  stream: Stream;
  quiet: boolean;
  jobIds: string[];
  /** In order, each once. Empty when only an alarm is due. */
  minutes: number[];
}

type Changed = Omit<Stream, 'projectId'> & { minute: Date };

const MAX_JOBS = 100;

/** Rows are only ever added, so workers of the first stage never wait for each other here. */
export function enqueueMinutes(sql: Sql, projectId: number, changed: Changed[], quiet: boolean): Promise<void> {
  const streams = groupBy(changed, ({ agent, tool, environment }) => `${agent}\n${tool}\n${environment}`);
  const rows = [...streams.values()].map((own) => ({
    ...columnsOf({ ...(own[0] as Changed), projectId }),
    minutes: [...new Set(own.map(({ minute }) => minute.getTime()))],
    quiet,
  }));
  return insertRows(sql, 'monitor_jobs', rows);
}

/** Replaces a stream's alarm. */
export async function setAlarm(sql: Sql, stream: Stream, inMs: number): Promise<void> {
  await sql.query(
    `WITH former AS (DELETE FROM monitor_jobs WHERE ${IN_STREAM} AND minutes = '{}')
     INSERT INTO monitor_jobs (project_id, agent, tool, environment, minutes, due_at)
     VALUES ($1, $2, $3, $4, '{}', now() + $5 * interval '1 millisecond')`,
    valuesOf(stream, inMs),
  );
}

/** Streams with a job that has been due this long, live ones first. */
export async function dueStreams(forMs: number): Promise<(Stream & { quiet: boolean })[]> {
  const { rows } = await pool().query<Stream & { quiet: boolean }>(
    `SELECT "projectId", agent, tool, environment, quiet FROM (
       SELECT *, project_id AS "projectId" FROM monitor_jobs WHERE due_at <= now() - $1 * interval '1 millisecond'
       ORDER BY quiet, due_at LIMIT ${MAX_JOBS}) due
     GROUP BY 1, 2, 3, 4, 5 ORDER BY quiet, min(due_at)`,
    [forMs],
  );
  return rows;
}

/** Takes a stream's jobs, unless another worker has its tool. They come back if the transaction does not commit. */
export async function claimStream(sql: Sql, stream: Stream, quiet: boolean): Promise<MonitorWork | undefined> {
  const locked = await tryLock(sql, stream.projectId, [`monitors\n${stream.agent}\n${stream.tool}`]);
  if (locked.size === 0) return undefined;
  const { rows } = await sql.query<{ id: string; minutes: number[] }>(
    `DELETE FROM monitor_jobs WHERE id IN (
       SELECT id FROM monitor_jobs WHERE ${IN_STREAM} AND quiet = $5 AND due_at <= now() ORDER BY due_at LIMIT ${MAX_JOBS})
     RETURNING id, minutes`,
    valuesOf(stream, quiet),
  );
  if (rows.length === 0) return undefined;
  return {
    stream,
    quiet,
    jobIds: rows.map(({ id }) => id),
    minutes: [...new Set(rows.flatMap(({ minutes }) => minutes))].sort((a, b) => a - b),
  };
}

/** The wait doubles up to about an hour, so that one stream at fault never holds up the others. */
export async function postpone(jobIds: string[]): Promise<void> {
  await pool().query(
    `UPDATE monitor_jobs SET failures = failures + 1, due_at = now() + 2 ^ least(failures, 12) * interval '1 second'
     WHERE id = ANY($1)`,
    [jobIds],
  );
}
