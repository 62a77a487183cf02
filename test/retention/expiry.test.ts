import { expect, it } from 'vitest';
import { enqueueSessions } from '@/lib/analysis/queue';
import { pool } from '@/lib/db/pool';
import { openIncident } from '@/lib/incidents/open-incident';
import { previewPeriods, savePeriods, viewRetention } from '@/lib/retention/settings';
import { AGED_TABLES, OTHER_TABLES, SESSION_TABLES } from '@/lib/retention/tables';
import { viewExpired } from '@/lib/retention/view-closed';
import { listSessions, sessionFilterSchema } from '@/lib/sessions/list-sessions';
import { newId, span } from '../support/spans';
import { access, childOf, eventually, leak, workersForFile } from './support';

const app = workersForFile();

it('declares a retention for every table', async () => {
  const columns = await app.sql(
    `SELECT table_name AS name, bool_or(column_name = 'session_key') AS "bySession" FROM information_schema.columns
     WHERE table_schema = 'public' AND table_name IN (SELECT tablename FROM pg_tables) AND table_name !~ '^_prisma' GROUP BY 1`,
  );
  const declared = [...SESSION_TABLES, ...AGED_TABLES.map(({ table }) => table), ...Object.values(OTHER_TABLES).flat()];
  const advice = 'Name each table once in lib/retention/tables.ts';
  expect(declared.sort(), advice).toEqual(columns.map(({ name }) => name).sort());
  const outlasting = [...AGED_TABLES.map(({ table }) => table), ...OTHER_TABLES.kept];
  expect(columns.filter(({ name, bySession }) => bySession && outlasting.includes(name))).toEqual([]);
});

it('refuses periods that make no sense', async () => {
  expect(await viewRetention(access)).toMatchObject({ contentHours: 720, recordDays: 400 });
  await expect(savePeriods(access, { contentHours: 0, recordDays: 1 })).rejects.toThrow('at least one hour');
  await expect(savePeriods(access, { contentHours: 49, recordDays: 2 })).rejects.toThrow('at least as long as content');
  await expect(savePeriods({ ...access, permissions: ['tune'] }, { contentHours: 1, recordDays: 1 })).rejects.toThrow();
});

it('expires sessions whole from their last arrival, freezes their records, and watches what follows', async () => {
  const old = [leak('aspen', { session: 'old' }), leak('aspen', { session: 'old' })];
  await app.send(...old, leak('beech', { session: 'going-on' }), leak('cherry', { session: 'held' }));
  await openIncident(access, { sessionId: 'held' });
  const key = await app.keyOf('old');
  await app.passTime('2 hours');
  await app.send(leak('beech too', { session: 'going-on' }));
  const before = await app.rowsOf(key);

  const periods = { contentHours: 1, recordDays: 400 };
  expect(await previewPeriods(access, periods)).toEqual({ content: 1, records: 0, logEntries: 0 });
  await savePeriods(access, periods);
  await app.expire(key);
  expect(await app.open('old')).toBeUndefined();
  expect(await app.evidence()).not.toContain('aspen');
  expect((await app.open('going-on'))?.session.traceIds).toHaveLength(2);
  expect(await app.open('held')).toBeDefined();
  expect((await viewRetention(access)).sessions).toEqual({ withContent: 2, expired: 1, held: 1 });
  const { items } = await listSessions(access, sessionFilterSchema.parse({}));
  expect(items.find((row) => row.key === key)).toMatchObject({ isExpired: true, id: 'old', opening: '' });
  const frozen = await app.rowsOf(key);
  expect(frozen.context_calls).toEqual(before.context_calls);
  expect(frozen.findings).toEqual(before.findings.map((row) => ({ ...row, sealed_places: Buffer.alloc(0) })));
  expect((await viewExpired(access, key))?.findings).toHaveLength(before.findings.length);

  await app.send(...old);
  await enqueueSessions(pool(), { projectId: 1, quiet: true, failures: 0 }, [key]);
  await app.analysed();
  expect(await app.open('old')).toBeUndefined();
  expect(await app.evidence()).not.toContain('aspen');

  await app.send(leak('damson', { session: 'old' }), span({}, childOf(old[0])));
  const next = await app.open('old');
  expect(next).toMatchObject({ session: { spanCount: 2 }, findings: [{ rule: 'tool-error-in-reply' }] });
  expect(await viewExpired(access, key)).toMatchObject({ nextKey: next?.key });
  expect(await app.rowsOf(key)).toEqual(frozen);

  await app.erase('session', 'old');
  for (const one of [key, next?.key as string]) expect(await app.rowsOf(one)).toEqual({});
});

it('expires one session of a trace that others keep busy', async () => {
  const connection = span();
  const inTrace = (word: string, session: string) => leak(word, { session }, childOf(connection));
  await app.send(inTrace('elder', 'early'), inTrace('fig', 'late'));
  const key = await app.keyOf('early');
  await app.passTime('2 hours');
  await app.send(inTrace('guava', 'late'));
  await app.expire(key);
  expect(await app.evidence()).not.toContain('elder');
  expect(await app.evidence()).toMatch(/fig.*guava/);
  await app.send(inTrace('holly', 'late'));
  expect((await app.open('late'))?.session.spanCount).toBe(3);
});

it('expires a session of more traces than a batch takes, one that is set aside, and logs of no session', async () => {
  await app.send(...Array.from({ length: 230 }, () => span({ 'session.id': 'long', note: 'ivy' })));
  await app.send(span({ 'session.id': 'broken', note: 'jasmine' }));
  const logRecords = [{ traceId: newId(), spanId: newId(8), body: { stringValue: 'kapok' } }];
  await app.server.send({ resourceLogs: [{ scopeLogs: [{ logRecords }] }] }, { path: '/v1/logs' });
  await app.analysed();
  const broken = await app.keyOf('broken');
  await app.sql('DELETE FROM sessions WHERE key = $1', [broken]);
  await app.sql('INSERT INTO analysis_jobs (project_id, session_key, set_aside_at) VALUES (1, $1, now())', [broken]);
  expect(await app.evidence()).toContain('kapok');
  await app.passTime('2 hours');
  await app.sweep();
  await eventually(app.evidence).not.toMatch(/"ivy|jasmine|kapok/);
  expect(await app.sql('SELECT FROM analysis_jobs')).toEqual([]);
});

it('deletes records after their own period, except those that an incident holds', async () => {
  const held = await app.keyOf('held');
  const heldRows = await app.rowsOf(held);
  const entry =
    "INSERT INTO access_log (project_id, time, actor_kind, actor, action, subject) SELECT 1, now() - $1::interval, 'key', 'aged', 'a.b', $1 FROM generate_series(1, $2::int)";
  await app.sql(entry, ['401 days', 2100]);
  await app.sql(entry, ['399 days', 1]);
  await app.sql("UPDATE agent_minutes SET minute = minute - interval '401 days'");
  await app.sql("UPDATE tool_tallies SET start = start - interval '401 days'");
  await app.passTime('401 days');
  await app.sweep();
  await eventually(() => app.sql('SELECT key FROM sessions')).toEqual([{ key: held }]);
  await eventually(() => app.sql("SELECT subject FROM access_log WHERE actor = 'aged'")).toEqual([
    { subject: '399 days' },
  ]);
  for (const table of ['agent_minutes', 'tool_tallies', 'loose_traces', 'closed_sessions WHERE erasure_id IS NULL']) {
    await eventually(() => app.sql(`SELECT FROM ${table}`)).toEqual([]);
  }
  expect(await app.sql('SELECT FROM closed_sessions')).toHaveLength(1);
  expect((await app.rowsOf(held)).findings).toEqual(heldRows.findings);
  expect(await app.sql("SELECT count FROM alerts WHERE rule = 'tool-error-in-reply'")).toEqual([{ count: 1 }]);
  expect(await app.evidence()).toContain('cherry');
});
