import { loadExtracts } from '@/lib/analysis/extracts';
import { sessionsSetAside } from '@/lib/analysis/queue';
import { groupBy } from '@/lib/collections';
import { pool } from '@/lib/db/pool';
import { vaultOf } from '@/lib/keys/vault';
import { createLineage } from '@/lib/lineage/lineage';
import { loadClosures } from '@/lib/retention/closed-sessions';
import { createMasker } from '@/lib/sensitive/mask';
import { foldSession } from '@/lib/session/fold';
import { currentConfig } from '@/lib/tuning/current-config';
import { isSink } from '@/lib/views/session/steps';
import { detailsOf } from './details';
import { createFinder } from './finder';
import { matchSession } from './match-session';
import type { Details, Match, Query } from './types';

export interface Reading {
  projectId: number;
  query: Query;
  match: Match;
  sessionKeys: string[];
  withDetails: boolean;
}

export type Outcome = 'unread' | 'absent' | { sentOut: boolean; details?: Details };

const SESSIONS_A_LOAD = 25;
/** Short, so that results come early, searches take turns, and a cancelled one soon stops. */
const SLICE_MS = 200;

/** Reads as many of the sessions as fit in a slice of time, and at least one. Returns their outcomes, in order. */
export async function readSessions({ projectId, query, match, sessionKeys, withDetails }: Reading): Promise<Outcome[]> {
  const vault = await vaultOf(projectId);
  const [config, setAside, { fateOf }] = await Promise.all([
    currentConfig(pool(), vault),
    sessionsSetAside(pool(), projectId),
    loadClosures(pool(), projectId, sessionKeys),
  ]);
  const find = createFinder(query, match);
  const deadline = Date.now() + SLICE_MS;
  const outcomes: Outcome[] = [];
  do {
    const keys = sessionKeys.slice(outcomes.length, outcomes.length + SESSIONS_A_LOAD);
    const readable = keys.filter((key) => !setAside.has(key) && !fateOf(key));
    const extracts = groupBy(await loadExtracts(pool(), vault, readable), ({ sessionKey }) => sessionKey);
    for (const key of keys) {
      const parts = extracts.get(key);
      if (!parts) {
        outcomes.push('unread');
        continue;
      }
      const session = foldSession(parts.map(({ extract }) => extract));
      const viewed = { session, lineage: createLineage(session), findings: [], mask: createMasker(session, config) };
      const isIndexed = match === 'value' || key === query.text;
      const matched = matchSession(viewed, query, find) ?? (isIndexed && { places: [] });
      const details = matched && withDetails ? detailsOf(viewed, matched) : undefined;
      outcomes.push(matched ? { sentOut: matched.places.some(isSink), details } : 'absent');
    }
  } while (outcomes.length < sessionKeys.length && Date.now() < deadline);
  return outcomes;
}
