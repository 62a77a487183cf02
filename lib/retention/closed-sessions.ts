import { compareText } from '@/lib/collections';
import { insertRows } from '@/lib/db/bulk';
import { type Sql, transaction } from '@/lib/db/pool';
import { UserError } from '@/lib/user-error';

// A session is closed when its content expires or it is erased, and analysis never touches it again. A conversation
// that goes on after expiry must still be watched, so it becomes a new session: the next key of the same family.

export interface Closed {
  family: string;
  firstKey: string;
  expired: number;
  erasureId: string | null;
}

export type Fate = 'expired' | 'erased';

export interface Closures {
  /** Undefined for a session that is open. */
  fateOf(key: string): Fate | undefined;
  /** The key under which new spans with the same session id are stored. */
  currentKey(key: string): string;
}

export const CLOSED_COLUMNS = 'family, first_key AS "firstKey", expired, erasure_id AS "erasureId"';
const CLOSING_LOCK = "$1, hashtext('closing')";
const LOCK_NOT_AVAILABLE = '55P03';

export const familyOf = (key: string): string => key.slice(0, 24);

export function nthKey({ family, firstKey }: Closed, number: number): string {
  return number === 0 ? firstKey : family + number.toString(16).padStart(8, '0');
}

export function closedKeys(closed: Closed): string[] {
  return Array.from({ length: closed.expired + (closed.erasureId ? 1 : 0) }, (_, number) => nthKey(closed, number));
}

export async function loadClosures(sql: Sql, projectId: number, keys: string[]): Promise<Closures> {
  const families = new Map<string, Closed>();
  if (keys.length > 0) {
    const { rows } = await sql.query<Closed>(
      `SELECT ${CLOSED_COLUMNS} FROM closed_sessions WHERE project_id = $1 AND family = ANY($2)`,
      [projectId, [...new Set(keys.map(familyOf))]],
    );
    for (const row of rows) families.set(row.family, row);
  }
  const currentKey = (key: string): string => {
    const closed = families.get(familyOf(key));
    return closed ? nthKey(closed, closed.expired) : key;
  };
  return {
    currentKey,
    fateOf(key) {
      if (families.get(familyOf(key))?.erasureId) return 'erased';
      return currentKey(key) === key ? undefined : 'expired';
    },
  };
}

/** Expires these open sessions or, given an erasure, erases every session of their families. */
export function closeSessions(sql: Sql, projectId: number, keys: string[], erasureId?: string): Promise<void> {
  const families = [...new Map(keys.map((key) => [familyOf(key), key]))].sort(([a], [b]) => compareText(a, b));
  const common = { project_id: projectId, expired: erasureId ? 0 : 1, erasure_id: erasureId ?? null, is_purged: false };
  return insertRows(
    sql,
    'closed_sessions',
    families.map(([family, key]) => ({ ...common, family, first_key: key, closed_at: new Date() })),
    `ON CONFLICT (project_id, family) DO UPDATE SET expired = closed_sessions.expired + excluded.expired,
       erasure_id = coalesce(excluded.erasure_id, closed_sessions.erasure_id),
       is_purged = false, closed_at = excluded.closed_at`,
  );
}

/** A batch of analysis calls this first. Batches do not wait for each other, only for `betweenBatches`. */
export async function holdOffClosing(sql: Sql, projectId: number): Promise<void> {
  await sql.query(`SELECT pg_advisory_xact_lock_shared(${CLOSING_LOCK})`, [projectId]);
}

/** Runs short work while no batch of the project is being analysed. Ingest goes on. */
export function betweenBatches<Result>(projectId: number, work: (sql: Sql) => Promise<Result>): Promise<Result> {
  return transaction(async (sql) => {
    // New batches queue behind this lock, so one that hangs must not keep it waiting.
    await sql.query("SET LOCAL lock_timeout = '15s'");
    await sql.query(`SELECT pg_advisory_xact_lock(${CLOSING_LOCK})`, [projectId]).catch((error: { code?: string }) => {
      throw error.code === LOCK_NOT_AVAILABLE ? new UserError('Analysis is busy with a long batch. Try again.') : error;
    });
    return work(sql);
  });
}
