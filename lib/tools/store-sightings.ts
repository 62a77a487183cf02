import type { Batch, Projection } from '@/lib/analysis/projection';
import { insertRows } from '@/lib/db/bulk';
import type { Refused } from './change-findings';
import { lockTools } from './lock-tools';
import { type Candidate, roomFor, versionKey, versionRow } from './new-version';
import { settleTools } from './settle';
import { addSightings, compareMoments, type Moment, type Seen } from './sightings';
import type { Sighting } from './types';

interface Known extends Candidate {
  firstSeenAt: Date | null;
  firstSighting: Sighting;
  lastSeenAt: Date | null;
  watchAfter: Date | null;
  standing: string;
}

const isEarlier = `tool_versions.first_seen_at IS NULL
  OR (excluded.first_seen_at, excluded.first_sighting->>'sessionKey' COLLATE "C")
   < (tool_versions.first_seen_at, tool_versions.first_sighting->>'sessionKey' COLLATE "C")`;

const WIDEN = `ON CONFLICT (project_id, agent, tool, hash) DO UPDATE SET
  first_seen_at = least(tool_versions.first_seen_at, excluded.first_seen_at),
  first_sighting = CASE WHEN ${isEarlier} THEN excluded.first_sighting ELSE tool_versions.first_sighting END,
  last_seen_at = greatest(tool_versions.last_seen_at, excluded.last_seen_at),
  last_sighting = CASE WHEN excluded.last_seen_at <= tool_versions.last_seen_at
    THEN tool_versions.last_sighting ELSE excluded.last_sighting END`;

const keysOf = (projectId: number, seen: Seen[]): unknown[] => [
  projectId,
  ...(['agent', 'tool', 'hash'] as const).map((column) => seen.map((one) => one[column])),
];

async function loadKnown({ sql, vault }: Batch, seen: Seen[]): Promise<Map<string, Known>> {
  const { rows } = await sql.query<Known>(
    `SELECT agent, tool, hash, first_seen_at AS "firstSeenAt", first_sighting AS "firstSighting",
       last_seen_at AS "lastSeenAt", watch_after AS "watchAfter", standing
     FROM tool_versions JOIN unnest($2::text[], $3::text[], $4::text[]) seen (agent, tool, hash) USING (agent, tool, hash)
     WHERE project_id = $1`,
    keysOf(vault.projectId, seen),
  );
  return new Map(rows.map((row) => [versionKey(row), row]));
}

function startsEarlier(first: Moment, { firstSeenAt, firstSighting }: Known): boolean {
  return !firstSeenAt || compareMoments(first, { time: firstSeenAt, sighting: firstSighting }) < 0;
}

/** Whether the tool must be judged again. A look at the past does so for changes, as their rule may have been tuned. */
function isNews({ first, last }: Seen, known: Known | undefined, quiet: boolean): boolean {
  if (!known || startsEarlier(first, known)) return true;
  return (known.watchAfter !== null && last.time > known.watchAfter) || (quiet && known.standing === 'changed');
}

/** The usual write. A row that another worker holds is waited for only if this batch would move it. */
async function moveLastSeen({ sql, vault }: Batch, seen: Seen[]): Promise<void> {
  if (seen.length === 0) return;
  await sql.query(
    `WITH moved AS (
       SELECT agent, tool, hash, seen.time, seen.sighting
       FROM tool_versions JOIN unnest($2::text[], $3::text[], $4::text[], $5::timestamptz[], $6::jsonb[])
         seen (agent, tool, hash, time, sighting) USING (agent, tool, hash)
       WHERE project_id = $1 AND last_seen_at < seen.time ORDER BY agent, tool, hash FOR UPDATE OF tool_versions)
     UPDATE tool_versions v SET last_seen_at = moved.time, last_sighting = moved.sighting FROM moved
     WHERE v.project_id = $1 AND (v.agent, v.tool, v.hash) = (moved.agent, moved.tool, moved.hash)`,
    [...keysOf(vault.projectId, seen), seen.map(({ last }) => last.time), seen.map(({ last }) => last.sighting)],
  );
}

async function refusalsOf({ sql, vault }: Batch, fresh: Seen[]): Promise<Refused[]> {
  if (fresh.length === 0) return [];
  const take = await roomFor(sql, vault.projectId, fresh);
  return fresh
    .toSorted((a, b) => compareMoments(a.first, b.first))
    .flatMap((seen) => {
      const kind = take(seen, 'traffic');
      return kind ? { kind, seen } : [];
    });
}

async function storeNews(batch: Batch, seen: Seen[], news: Set<Seen>): Promise<void> {
  const { sql, vault } = batch;
  await lockTools(sql, vault.projectId, seen);
  const known = await loadKnown(batch, seen);
  const isFresh = (one: Seen): boolean => !known.has(versionKey(one));
  const refused = await refusalsOf(batch, seen.filter(isFresh));
  const leftOut = new Set(refused.map((one) => one.seen));
  const admitted = seen.filter((one) => !leftOut.has(one));
  const rows = admitted.map((one) => ({
    ...versionRow(vault.projectId, isFresh(one) ? one : { ...one, definition: undefined }),
    first_seen_at: one.first.time,
    first_sighting: one.first.sighting,
    last_seen_at: one.last.time,
    last_sighting: one.last.sighting,
  }));
  await insertRows(sql, 'tool_versions', rows, WIDEN);
  await settleTools(
    batch,
    admitted.filter((one) => one.hash !== '' && news.has(one)),
    refused,
  );
}

/** Writes each distinct definition once a batch. It goes last, since every worker writes the same few rows. */
export const projectTools: Projection = (batch) => {
  const sightings = new Map<string, Seen>();
  return {
    add: (analysed) => addSightings(sightings, analysed),
    async store() {
      if (sightings.size === 0) return;
      const seen = [...sightings.values()];
      const known = await loadKnown(batch, seen);
      const news = new Set(seen.filter((one) => isNews(one, known.get(versionKey(one)), batch.quiet)));
      if (news.size > 0) return storeNews(batch, seen, news);
      await moveLastSeen(
        batch,
        seen.filter((one) => Number(known.get(versionKey(one))?.lastSeenAt) < Number(one.last.time)),
      );
    },
  };
};
