import { type Access, demand } from '@/lib/access/access';
import { type Position, readCursor, writeCursor } from '@/lib/db/cursor';
import { type Vault, vaultOf } from '@/lib/keys/vault';
import { UserError } from '@/lib/user-error';
import { type Candidate, countSessions, lookUp, nextSessions, type Scope, seek, totalsOf } from './candidates';
import { type Found, toHits } from './hits';
import { prepareQuery } from './query';
import type { Outcome } from './read-sessions';
import type { Search } from './schemas';
import { readInThread } from './threads';
import type { Match, Query, Report } from './types';

const SESSIONS_A_SLICE = 400;

interface Run extends Pick<Search, 'sentOut' | 'limit'> {
  vault: Vault;
  query: Query;
  scope: Scope;
  withDetails: boolean;
}

/** Names the way of matching too, so that every page of a search uses the same one. */
const cursorAt = (match: Match, { time, id }: Position): string => writeCursor({ time, id: `${match}-${id}` });

function readSearchCursor(cursor: Search['cursor']): { match?: Match; after?: Position } {
  const position = readCursor(cursor ?? undefined);
  if (!position) return {};
  const [match, id] = position.id.split('-');
  if ((match !== 'value' && match !== 'text') || !id)
    throw new UserError('The cursor is not one that a search gave out.');
  return { match, after: { time: position.time, id } };
}

function read({ vault, query, withDetails }: Run, match: Match, candidates: Candidate[]): Promise<Outcome[]> {
  const sessionKeys = candidates.map(({ id }) => id);
  return readInThread({ projectId: vault.projectId, query, match, sessionKeys, withDetails });
}

/** `rows` has one more than a page when there are more. */
async function* fromIndex(run: Run, rows: Candidate[]): AsyncGenerator<Report> {
  const { vault, limit, scope, withDetails } = run;
  let waiting = rows.slice(0, limit);
  do {
    const outcomes =
      withDetails && waiting.length > 0 ? await read(run, 'value', waiting) : waiting.map(() => undefined);
    const found = outcomes.map(
      (outcome, index): Found => ({
        ...(waiting[index] as Candidate),
        details: typeof outcome === 'object' ? outcome.details : undefined,
      }),
    );
    waiting = waiting.slice(found.length);
    const last = waiting.length > 0 || rows.length > limit ? found.at(-1) : undefined;
    yield { match: 'value', items: await toHits(vault, found), nextCursor: last ? cursorAt('value', last) : null };
  } while (waiting.length > 0);
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  if (last && withDetails && !scope.after)
    yield { match: 'value', items: [], nextCursor: cursorAt('value', last), totals: await totalsOf(scope) };
}

/** Where the content has expired, the index still answers for whole values. */
function foundIn(candidate: Candidate, outcome: Outcome): Found | undefined {
  if (outcome === 'unread') return candidate.holds ? candidate : undefined;
  return outcome === 'absent' ? undefined : { ...candidate, ...outcome };
}

async function* fromScan(run: Run): AsyncGenerator<Report> {
  const { vault, limit, sentOut } = run;
  const progress = { scanned: 0, unread: 0, total: await countSessions(run.scope) };
  let { after } = run.scope;
  for (let room = limit, isDone = false; room > 0 && !isDone;) {
    const candidates = await nextSessions({ ...run.scope, after }, SESSIONS_A_SLICE);
    const outcomes = candidates.length > 0 ? await read(run, 'text', candidates) : [];
    const found: Found[] = [];
    let used = 0;
    for (; used < outcomes.length && found.length < room; used++) {
      const [candidate, outcome] = [candidates[used] as Candidate, outcomes[used] as Outcome];
      const one = foundIn(candidate, outcome);
      if (one && (sentOut ?? one.sentOut) === one.sentOut) found.push(one);
      if (outcome === 'unread') progress.unread++;
      after = candidate;
    }
    room -= found.length;
    progress.scanned += used;
    isDone = used === candidates.length && used < SESSIONS_A_SLICE;
    const nextCursor = after && !isDone ? cursorAt('text', after) : null;
    yield { match: 'text', items: await toHits(vault, found), nextCursor, progress: { ...progress } };
  }
}

/**
 * Finds one page of sessions, newest first. Nothing is read until the next report is asked for, so a search is
 * cancelled by asking no more.
 */
export async function* search(access: Access, input: Search, withDetails: boolean): AsyncGenerator<Report> {
  const vault = await vaultOf(demand(access, 'read-content'));
  const { from, to, sentOut, limit } = input;
  const { match = input.match, after } = readSearchCursor(input.cursor);
  if (match === 'value') demand(access, 'reveal');
  const { quote, ...query } = await prepareQuery(access, vault, input);
  const scope = { projectId: vault.projectId, ...(await seek(query.digests)), from, to, after };
  const run = { vault, query, scope, sentOut, limit, withDetails };

  const asksIndex = match === 'value' || (match === 'auto' && query.isValue);
  const rows = asksIndex ? await lookUp(scope, sentOut, limit + 1) : [];
  // What looks like a value may be only a part of one.
  const isWhole =
    match === 'value' ||
    rows.length > 0 ||
    (asksIndex && sentOut !== undefined && (await lookUp(scope, undefined, 1)).length > 0);
  for await (const report of isWhole ? fromIndex(run, rows) : fromScan(run)) yield { ...report, quote };
}
