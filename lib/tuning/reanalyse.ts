import { type Access, demand } from '@/lib/access/access';
import { logAccess } from '@/lib/access/log-access';
import { enqueueSessions } from '@/lib/analysis/queue';
import { pool } from '@/lib/db/pool';
import { type SessionRange, sessionKeysIn } from './session-range';

/** Applies the newest configuration to stored sessions, behind live traffic and without notifying anyone. */
export async function reanalyse(access: Access, range: SessionRange): Promise<{ sessions: number }> {
  const projectId = demand(access, 'tune');
  const keys = await sessionKeysIn(pool(), projectId, range);
  // A job that still waits will read the newest configuration. One that a worker holds may have read an older one.
  const { rows } = await pool().query<{ key: string }>(
    `SELECT session_key AS key FROM analysis_jobs WHERE project_id = $1 AND quiet AND session_key IS NOT NULL
     FOR KEY SHARE SKIP LOCKED`,
    [projectId],
  );
  const waiting = new Set(rows.map(({ key }) => key));
  const missing = keys.filter((key) => !waiting.has(key));
  await enqueueSessions(pool(), { projectId, quiet: true, failures: 0 }, missing);
  await logAccess(access, 'config.reanalyse', `${keys.length} sessions`);
  return { sessions: keys.length };
}
