import type { Position } from '@/lib/db/cursor';
import { pool } from '@/lib/db/pool';
import { asSent, bucketOf } from './digests';
import type { Totals } from './types';

/** What a search looks for in the index. */
export interface Sought {
  digests: number[];
  /** The long sessions whose earlier steps hold one of them, and those of these that sent it out. */
  heldEarlier: string[];
  sentEarlier: string[];
}

/** Which sessions a search may return. */
export interface Scope extends Sought {
  projectId: number;
  from?: Date;
  to?: Date;
  after?: Position;
}

/** A session, and what the index says of the query in it. */
export interface Candidate extends Position {
  holds: boolean;
  sentOut: boolean;
}

/** So many of the newest sessions are tried first, which answers for a common value without reading all that hold it. */
const NEWEST_TRIED = 1000;
/** Room for the sessions that are in a bucket by another value. */
const BUCKET_MATES = 300;

const IN_SCOPE = `project_id = $1 AND ended_at >= $2 AND ended_at <= $3
  AND (ended_at < $4 OR session_key < $5)`;
const NEWEST_FIRST = 'ORDER BY ended_at DESC, session_key DESC';
const HOLDS = '(digests && $6 OR session_key = ANY($8))';
const SENT_OUT = '(digests && $7 OR session_key = ANY($9))';
const COLUMNS = `session_key AS id, ended_at AS time, ${HOLDS} AS holds, ${SENT_OUT} AS "sentOut"`;

/** Alone in a subquery that is not flattened, so that the plan uses the GIN index whatever the statistics say. */
const inBuckets = (buckets: string, keys: string): string => `(
  SELECT project_id, session_key, ended_at, digests FROM session_values
  WHERE buckets && ${buckets}::smallint[] OR (project_id = $1 AND session_key = ANY(${keys})) OFFSET 0) AS bucketed`;

function rangeOf({ projectId, from, to, after }: Scope): unknown[] {
  const latest = after && (!to || after.time < to) ? after.time : to;
  return [projectId, from ?? '-infinity', latest ?? 'infinity', after?.time ?? 'infinity', after?.id ?? ''];
}

const bothWays = (digests: number[]): number[] => digests.flatMap((digest) => [digest, asSent(digest)]);

function valuesOf(scope: Scope): unknown[] {
  return [...rangeOf(scope), bothWays(scope.digests), scope.digests.map(asSent), scope.heldEarlier, scope.sentEarlier];
}

/** Digests are keyed by project, so no other project's can match. */
export async function seek(digests: number[]): Promise<Sought> {
  const { rows } = await pool().query<{ key: string; sentOut: boolean }>(
    `SELECT session_key AS key, bool_or(digests && $3) AS "sentOut"
     FROM (SELECT session_key, digests FROM earlier_values WHERE buckets && $1::smallint[] OFFSET 0) AS bucketed
     WHERE digests && $2 GROUP BY 1`,
    [bothWays(digests).map(bucketOf), bothWays(digests), digests.map(asSent)],
  );
  return {
    digests,
    heldEarlier: rows.map(({ key }) => key),
    sentEarlier: rows.flatMap(({ key, sentOut }) => (sentOut ? key : [])),
  };
}

/** In any session. */
export async function isIndexed(projectId: number, digests: number[]): Promise<boolean> {
  const { heldEarlier } = await seek(digests);
  const { rows } = await pool().query(
    `SELECT FROM ${inBuckets('$3', '$4')} WHERE digests && $2 OR session_key = ANY($4) LIMIT 1`,
    [projectId, bothWays(digests), bothWays(digests).map(bucketOf), heldEarlier],
  );
  return rows.length > 0;
}

/** The newest sessions that hold one of the digests. Comparing digests is the dear part, so few rows are tried first. */
export async function lookUp(scope: Scope, sentOut: boolean | undefined, limit: number): Promise<Candidate[]> {
  const wanted = `${HOLDS} ${sentOut === undefined ? '' : `AND ${sentOut ? '' : 'NOT'} ${SENT_OUT}`}`;
  async function among(source: string, parameter: unknown): Promise<Candidate[]> {
    const text = `SELECT ${COLUMNS} FROM ${source} WHERE ${IN_SCOPE} AND ${wanted} ${NEWEST_FIRST} LIMIT $11`;
    return (await pool().query<Candidate>(text, [...valuesOf(scope), parameter, limit])).rows;
  }

  const newest = `(SELECT project_id, session_key, ended_at, digests FROM session_values WHERE ${IN_SCOPE}
    ${NEWEST_FIRST} LIMIT $10) AS newest`;
  const recent = await among(newest, NEWEST_TRIED);
  if (recent.length === limit) return recent;

  const buckets = (sentOut ? scope.digests.map(asSent) : bothWays(scope.digests)).map(bucketOf);
  const { rows } = await pool().query<{ key: string }>(
    `SELECT session_key AS key FROM ${inBuckets('$6', '$8')} WHERE ${IN_SCOPE} ${NEWEST_FIRST} LIMIT $7`,
    [...rangeOf(scope), buckets, limit + BUCKET_MATES, scope.heldEarlier],
  );
  const keyed = `(SELECT project_id, session_key, ended_at, digests FROM session_values
    WHERE project_id = $1 AND session_key = ANY($10) OFFSET 0) AS keyed`;
  const likely = await among(
    keyed,
    rows.map(({ key }) => key),
  );
  return likely.length === limit || rows.length < limit + BUCKET_MATES
    ? likely
    : among(inBuckets('$10', '$8'), buckets);
}

/** The newest sessions, whatever they hold. */
export async function nextSessions(scope: Scope, limit: number): Promise<Candidate[]> {
  const text = `SELECT ${COLUMNS} FROM session_values WHERE ${IN_SCOPE} ${NEWEST_FIRST} LIMIT $10`;
  return (await pool().query<Candidate>(text, [...valuesOf(scope), limit])).rows;
}

export async function countSessions(scope: Scope): Promise<number> {
  const text = `SELECT count(*)::int FROM session_values WHERE ${IN_SCOPE}`;
  return (await pool().query<{ count: number }>(text, rangeOf(scope))).rows[0]?.count ?? 0;
}

export async function totalsOf(scope: Scope): Promise<Totals | undefined> {
  const { rows } = await pool().query<Totals>(
    `SELECT count(*)::int AS sessions, count(*) FILTER (WHERE "sentOut")::int AS "sentOut",
       count(DISTINCT user_key)::int AS users, (extract(epoch FROM min(started_at)) * 1000)::float8 AS "firstAt"
     FROM (SELECT ${COLUMNS} FROM session_values
       WHERE ${IN_SCOPE} AND (buckets && $10::smallint[] OR session_key = ANY($8)) AND ${HOLDS}) AS found
     JOIN sessions ON project_id = $1 AND key = found.id`,
    [...valuesOf(scope), bothWays(scope.digests).map(bucketOf)],
  );
  return rows[0];
}
