import { loadExtracts } from '@/lib/analysis/extracts';
import { sessionsSetAside } from '@/lib/analysis/queue';
import { groupBy } from '@/lib/collections';
import { db } from '@/lib/db/client';
import { pool } from '@/lib/db/pool';
import { foldSession } from '@/lib/session/fold';
import type { Session } from '@/lib/session/types';
import type { ToolRef } from '@/lib/tools/types';
import type { LoadedIncident } from '../load-incident';

const MOST_SESSIONS = 200;
const MOST_SPANS = 20_000;
/** Small, since pages wait while a batch is judged. */
const BATCH = 10;

async function honestKeys(
  { row: { projectId }, sessions }: LoadedIncident,
  { agent, tool }: ToolRef,
): Promise<string[]> {
  const { rows } = await pool().query<{ key: string }>(
    `SELECT session_key AS key FROM session_calls WHERE project_id = $1 AND agent = $2 AND tool = $3
     ORDER BY minute DESC, session_key LIMIT ${MOST_SESSIONS * 5}`,
    [projectId, agent, tool],
  );
  const keys = [...new Set(rows.map(({ key }) => key))];
  const [findings, setAside] = await Promise.all([
    db().finding.groupBy({
      by: ['sessionKey', 'alertId'],
      where: { projectId, sessionKey: { in: keys }, severity: { not: 'low' } },
    }),
    sessionsSetAside(pool(), projectId),
  ]);
  const dismissed = await db().alert.findMany({
    where: { projectId, id: { in: findings.map(({ alertId }) => alertId) }, status: 'false_positive' },
    select: { id: true },
  });
  const doubtful = new Set([
    ...sessions.map(({ key }) => key),
    ...findings.flatMap(({ sessionKey, alertId }) => (dismissed.some(({ id }) => id === alertId) ? [] : sessionKey)),
  ]);
  return keys.filter((key) => !doubtful.has(key) && !setAside.has(key)).slice(0, MOST_SESSIONS);
}

/** The latest sessions that called the tool, are not part of the incident, and have no standing finding above low. */
export async function* honestSessions(
  incident: LoadedIncident,
  ref: ToolRef,
): AsyncGenerator<{ key: string; session: Session }> {
  const keys = await honestKeys(incident, ref);
  let spans = 0;
  for (let first = 0; first < keys.length && spans < MOST_SPANS; first += BATCH) {
    const extracts = await loadExtracts(pool(), incident.vault, keys.slice(first, first + BATCH));
    for (const [key, parts] of groupBy(extracts, ({ sessionKey }) => sessionKey)) {
      const session = foldSession(parts.map(({ extract }) => extract));
      spans += session.spanCount;
      yield { key, session };
    }
  }
}
