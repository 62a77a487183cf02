import { pool } from '@/lib/db/pool';
import type { Vault } from '@/lib/keys/vault';
import { loadClosures } from '@/lib/retention/closed-sessions';
import { summaryOpener } from '@/lib/sessions/summary';
import { currentConfig } from '@/lib/tuning/current-config';
import type { Candidate } from './candidates';
import type { Details, Hit } from './types';

export interface Found extends Candidate {
  details?: Details;
}

interface SessionRow {
  key: string;
  agent: string;
  user_key: string | null;
  started_at: Date;
  sealed_summary: Buffer;
}

/** Adds what is known of each session without its content. One that has just been erased is left out. */
export async function toHits(vault: Vault, found: Found[]): Promise<Hit[]> {
  if (found.length === 0) return [];
  const keys = found.map(({ id }) => id);
  const [{ rows }, config, { fateOf }] = await Promise.all([
    pool().query<SessionRow>(
      'SELECT key, agent, user_key, started_at, sealed_summary FROM sessions WHERE project_id = $1 AND key = ANY($2)',
      [vault.projectId, keys],
    ),
    currentConfig(pool(), vault),
    loadClosures(pool(), vault.projectId, keys),
  ]);
  const open = summaryOpener(vault, config);
  const byKey = new Map(rows.map((row) => [row.key, row]));
  return found.flatMap(({ id: sessionKey, time, sentOut, details }) => {
    const row = byKey.get(sessionKey);
    if (!row || fateOf(sessionKey) === 'erased') return [];
    const { id: sessionId, userId } = open(sessionKey, row.sealed_summary);
    const [startedAt, endedAt] = [row.started_at.getTime(), time.getTime()];
    const { agent, user_key: userKey } = row;
    return { sessionId, sessionKey, sentOut, agent, userId, userKey, startedAt, endedAt, details };
  });
}
