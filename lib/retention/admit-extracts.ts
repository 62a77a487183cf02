import type { KeyedExtract } from '@/lib/analysis/extracts';
import { groupBy } from '@/lib/collections';
import type { Sql } from '@/lib/db/pool';
import type { StoredTrace } from '@/lib/evidence/load';
import type { Vault } from '@/lib/keys/vault';
import { closeSessions, type Fate, familyOf, loadClosures } from './closed-sessions';
import { markLoose } from './loose-traces';
import { sweepSoon } from './policy';
import { removeEvidence } from './remove-evidence';

export interface ReadTrace {
  trace: StoredTrace;
  own: KeyedExtract[];
}

/** Erases the sessions that a user began before being erased, however late they arrive. Later ones are new data. */
async function eraseLatecomers(sql: Sql, vault: Vault, extracts: KeyedExtract[]): Promise<Set<string>> {
  const byId = groupBy(extracts, ({ extract }) => extract.userId || undefined);
  const byUser = new Map([...byId].map(([id, own]) => [vault.digest('user', id), own]));
  const families = new Set<string>();
  if (byUser.size === 0) return families;
  const { rows } = await sql.query<{ id: string; key: string; requested_at: Date }>(
    'SELECT id, key, requested_at FROM erasures WHERE project_id = $1 AND key = ANY($2) ORDER BY id',
    [vault.projectId, [...byUser.keys()]],
  );
  for (const { id, key, requested_at } of rows) {
    const earlier = byUser.get(key)?.filter(({ extract }) => extract.start <= requested_at.getTime()) ?? [];
    const keys = earlier.map(({ sessionKey }) => sessionKey);
    await closeSessions(sql, vault.projectId, keys, id);
    for (const key of keys) families.add(familyOf(key));
  }
  if (families.size > 0) await sweepSoon(sql, vault.projectId);
  return families;
}

/**
 * Leaves in each `own` what may be stored, under the key that its session has now. What is erased, and resends of what
 * was removed, go from the evidence too. The caller holds the traces' locks.
 */
export async function admitExtracts(sql: Sql, vault: Vault, read: ReadTrace[]): Promise<void> {
  const extracts = read.flatMap(({ own }) => own);
  const keys = extracts.map(({ sessionKey }) => sessionKey);
  const closures = await loadClosures(sql, vault.projectId, keys);
  const open = extracts.filter(({ sessionKey }) => closures.fateOf(sessionKey) !== 'erased');
  const latecomers = await eraseLatecomers(sql, vault, open);
  const fateOf = (key: string): Fate | undefined =>
    closures.fateOf(key) === 'erased' || latecomers.has(familyOf(key)) ? 'erased' : undefined;

  const removals = read
    .filter(({ trace, own }) => trace.removed.length > 0 || own.some(({ sessionKey }) => fateOf(sessionKey)))
    .map(({ trace }) => ({ trace, fateOf }));
  const outcomes = await removeEvidence(sql, vault, removals);
  for (const one of read) {
    const remaining = outcomes.get(one.trace.traceId)?.sessionIds;
    if (remaining) one.own = one.own.filter(({ extract }) => remaining.has(extract.sessionId));
    for (const keyed of one.own) keyed.sessionKey = closures.currentKey(keyed.sessionKey);
  }
  const loose = read
    .filter(({ own }) => own.length === 0)
    .map(({ trace: { traceId } }) => ({ traceId, hasContent: !outcomes.has(traceId) }));
  await markLoose(sql, vault.projectId, loose);
}
