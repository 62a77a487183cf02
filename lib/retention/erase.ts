import * as z from 'zod';
import { type Access, demand } from '@/lib/access/access';
import { logAccess } from '@/lib/access/log-access';
import { loadExtracts } from '@/lib/analysis/extracts';
import { db } from '@/lib/db/client';
import { pool, type Sql } from '@/lib/db/pool';
import { sessionKeyOf, type Vault, vaultOf } from '@/lib/keys/vault';
import { betweenBatches, closeSessions, familyOf } from './closed-sessions';
import { keysOf } from './expire-sessions';
import { sweepSoon } from './policy';
import { releaseErased } from './prune-tables';

export const erasureRequestSchema = z.strictObject({
  kind: z.enum(['user', 'session']),
  id: z
    .string()
    .trim()
    .min(1, 'Give the id that your agent sends.')
    .max(2000, 'Use at most 2000 characters.')
    .describe("The sender's user id or session id, or a session's key"),
});
export type ErasureRequest = z.infer<typeof erasureRequestSchema>;

export const erasureSchema = z.object({
  id: z.uuid(),
  kind: erasureRequestSchema.shape.kind,
  key: z.string().describe('A keyed digest of the id, which itself is not stored'),
  requestedBy: z.string(),
  requestedAt: z.date(),
  sessions: z.int().describe('How many were stored when it was asked for'),
  done: z.boolean().describe('False while rows are still being deleted'),
});
export type Erasure = z.infer<typeof erasureSchema>;

/** What erasing would delete, and how many incidents would lose evidence. */
export interface ErasurePreview {
  sessions: number;
  incidents: number;
}

interface Subject {
  key: string;
  /** Of the sessions that are stored. */
  keys: string[];
}

const SESSIONS_A_READ = 50;

/** Sessions that are set aside or wait for a worker may name the user only in their extracts. */
async function unlistedSessionsOf(sql: Sql, vault: Vault, userId: string): Promise<string[]> {
  const { rows: jobs } = await sql.query<{ key: string; isRepeat: boolean }>(
    `SELECT session_key AS key, bool_and(quiet AND set_aside_at IS NULL) AS "isRepeat" FROM analysis_jobs
     WHERE project_id = $1 AND session_key IS NOT NULL GROUP BY 1`,
    [vault.projectId],
  );
  const repeats = jobs.filter(({ isRepeat }) => isRepeat).map(({ key }) => key);
  const listed = new Set(
    await keysOf(sql, 'SELECT key FROM sessions WHERE project_id = $1 AND key = ANY($2)', [vault.projectId, repeats]),
  );
  const unread = jobs.map(({ key }) => key).filter((key) => !listed.has(key));
  const found: string[] = [];
  while (unread.length > 0) {
    for (const { sessionKey, extract } of await loadExtracts(sql, vault, unread.splice(0, SESSIONS_A_READ))) {
      if (extract.userId === userId) found.push(sessionKey);
    }
  }
  return found;
}

async function findUser(sql: Sql, vault: Vault, id: string): Promise<Subject> {
  const key = vault.digest('user', id);
  const listed = await keysOf(sql, 'SELECT key FROM sessions WHERE project_id = $1 AND user_key = $2', [
    vault.projectId,
    key,
  ]);
  return { key, keys: [...new Set(listed.concat(await unlistedSessionsOf(sql, vault, id)))] };
}

async function findSession(sql: Sql, vault: Vault, idOrKey: string): Promise<Subject> {
  const withKey = async (key: string): Promise<Subject> => ({
    key,
    keys: await keysOf(sql, 'SELECT key FROM sessions WHERE project_id = $1 AND key BETWEEN $2 AND $3', [
      vault.projectId,
      ...['0', 'f'].map((digit) => familyOf(key).padEnd(32, digit)),
    ]),
  });
  const byId = await withKey(sessionKeyOf(vault, idOrKey));
  if (byId.keys.length > 0 || !/^[0-9a-f]{32}$/.test(idOrKey)) return byId;
  const byKey = await withKey(idOrKey);
  return byKey.keys.includes(idOrKey) ? byKey : byId;
}

function findSubject(sql: Sql, vault: Vault, { kind, id }: ErasureRequest): Promise<Subject> {
  return (kind === 'user' ? findUser : findSession)(sql, vault, id);
}

export async function previewErasure(access: Access, request: ErasureRequest): Promise<ErasurePreview> {
  const projectId = demand(access, 'administer');
  const { keys } = await findSubject(pool(), await vaultOf(projectId), request);
  const incidents = await db().incident.count({
    where: { projectId, sessions: { some: { sessionKey: { in: keys } } } },
  });
  return { sessions: keys.length, incidents };
}

/** When it returns, none of the sessions can be opened any more. A worker deletes their rows next. */
export async function erase(access: Access, request: ErasureRequest): Promise<Erasure> {
  const projectId = demand(access, 'administer');
  const vault = await vaultOf(projectId);
  const { kind } = request;
  const id = crypto.randomUUID();
  const subject = await betweenBatches(projectId, async (sql) => {
    const { key, keys } = await findSubject(sql, vault, request);
    await sql.query(
      'INSERT INTO erasures (id, project_id, kind, key, requested_by, sessions) VALUES ($1, $2, $3, $4, $5, $6)',
      [id, projectId, kind, key, access.actor.name, keys.length],
    );
    await closeSessions(sql, projectId, kind === 'user' ? keys : [key], id);
    await releaseErased(sql, projectId);
    await sweepSoon(sql, projectId);
    return key;
  });
  await logAccess(access, `${kind}.erase`, subject);
  return (await listErasures(access, id))[0] as Erasure;
}

/** The latest first, or the one with this id. */
export async function listErasures(access: Access, id?: string): Promise<Erasure[]> {
  const projectId = demand(access, 'read-names');
  const [rows, pending] = await Promise.all([
    db().erasure.findMany({
      where: { projectId, id },
      omit: { projectId: true },
      orderBy: { requestedAt: 'desc' },
      take: 100,
    }),
    keysOf(
      pool(),
      'SELECT DISTINCT erasure_id AS key FROM closed_sessions WHERE project_id = $1 AND NOT is_purged AND erasure_id IS NOT NULL',
      [projectId],
    ),
  ]);
  return rows.map((row) => ({ ...row, done: !pending.includes(row.id) }));
}
