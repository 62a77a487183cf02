import { expect, it } from 'vitest';
import { enqueueSessions } from '@/lib/analysis/queue';
import { toSessionJson } from '@/lib/analysis/session-json';
import { pool } from '@/lib/db/pool';
import { importFile } from '@/lib/evidence/import';
import { loadIncident } from '@/lib/incidents/load-incident';
import { openIncident } from '@/lib/incidents/open-incident';
import { erase, previewErasure } from '@/lib/retention/erase';
import { asProtobuf, newId, span } from '../support/spans';
import { access, childOf, leak, workersForFile } from './support';

const app = workersForFile();
const inAgent = (name: string) => ({ resource: { 'service.name': name } });

it("erases a user's sessions from every table, over an incident's hold, and counts again", async () => {
  const agent = inAgent('counted');
  const spans = ['a1', 'a2'].map((session) => leak('alder', { session, user: 'ann@example.com' }, agent));
  await app.send(...spans, leak('birch', { session: 'b1', user: 'bo@example.com' }, agent));
  const keys = [await app.keyOf('a1'), await app.keyOf('a2')];
  const incident = await openIncident(access, { sessionId: 'a1' });
  expect(Object.keys(await app.rowsOf(keys[0]))).toEqual(
    expect.arrayContaining(['sessions', 'extracts', 'findings', 'session_calls', 'context_calls', 'incident_sessions']),
  );
  const counts = async () => [
    ...(await app.sql("SELECT count FROM alerts WHERE agent = 'counted' AND rule = 'tool-error-in-reply'")),
    ...(await app.sql("SELECT sum(calls)::int AS count FROM tool_tallies WHERE agent = 'counted' AND width = 60")),
  ];
  expect(await counts()).toEqual([{ count: 3 }, { count: 3 }]);
  const request = { kind: 'user', id: 'ann@example.com' } as const;
  expect(await previewErasure(access, request)).toEqual({ sessions: 2, incidents: 1 });

  expect(await erase(access, request)).toMatchObject({ sessions: 2 });
  expect(await app.open('a1')).toBeUndefined();
  await app.erased();
  for (const key of keys) expect(await app.rowsOf(key)).toEqual({});
  expect(await app.evidence()).not.toMatch(/alder|ann@/);
  expect(await app.evidence()).toContain('birch');
  expect(await counts()).toEqual([{ count: 1 }, { count: 1 }]);
  expect((await loadIncident(access, incident.id))?.sessions).toEqual([]);

  const unseen = leak('alder', { session: 'a3', user: 'ann@example.com' }, { ...agent, start: Date.now() - 60_000 });
  await app.send(...spans, unseen);
  await enqueueSessions(pool(), { projectId: 1, quiet: true, failures: 0 }, keys);
  await app.erased();
  for (const key of keys) expect(await app.rowsOf(key)).toEqual({});
  expect(await app.open('a3')).toBeUndefined();
  expect(await app.evidence()).not.toMatch(/alder|ann@/);
  expect(await counts()).toEqual([{ count: 1 }, { count: 1 }]);

  await app.send(leak('a fresh start', { session: 'a4', user: 'ann@example.com' }));
  expect((await app.open('a4'))?.findings).toHaveLength(1);
});

it('takes one session out of a shared trace, and leaves the others as they were', async () => {
  const connection = span();
  const gone = span({ 'session.id': 'gone@example.com' }, childOf(connection));
  const request = span({}, { ...childOf(connection), start: gone.start + 1 });
  const unnamed = leak('cedar', {}, childOf(gone));
  const kept = [request, leak('dogwood', { session: 'kept' }, childOf(request)), leak('elm', {}, childOf(connection))];
  await app.send(connection, gone, unnamed, ...kept);
  const others = async () => {
    const opened = await Promise.all(['kept', connection.traceId].map(app.open));
    return opened.map(
      (one) => one && [one.session.spanCount, toSessionJson(one.session, one.findings, one.mask, one.lineage)],
    );
  };
  const before = await others();
  expect(before).not.toContain(undefined);

  await app.erase('session', 'gone@example.com');
  expect(await app.evidence()).not.toMatch(/cedar|gone@/);
  // Neither the resent span nor the late one says whose it is.
  await app.send(unnamed, leak('cedar again', {}, childOf(gone)));
  expect(await app.evidence()).not.toMatch(/cedar|gone@/);
  expect(await app.evidence()).toMatch(/dogwood.*elm/);
  expect(await others()).toEqual(before);
  const [{ session_keys }] = await app.sql('SELECT session_keys FROM traces WHERE trace_id = $1', [connection.traceId]);
  expect(session_keys).toHaveLength(2);
});

it('erases what turns out to belong to an erased session when its id comes late', async () => {
  await app.erase('session', 'named-late');
  const root = span({ 'session.id': 'named-late' });
  await app.send(leak('fir', {}, childOf(root)));
  const provisional = await app.keyOf(root.traceId);
  await app.send(root);
  expect(await app.rowsOf(provisional)).toEqual({});
  expect(await app.open('named-late')).toBeUndefined();
  expect(await app.evidence()).not.toMatch(/fir\b|named-late/);
});

it('does not let a late id bring back a session that was erased before it had one', async () => {
  const root = leak('ginkgo', { session: 'new-name' });
  const call = leak('ginkgo', {}, childOf(root));
  await app.send(call);
  await app.erase('session', await app.keyOf(root.traceId));
  await app.send(root, call);
  expect(await app.open('new-name')).toBeUndefined();
  expect(await app.evidence()).not.toContain('ginkgo');
});

it('keeps an erased session out of an import', async () => {
  const load = async (...contents: string[]) => {
    const messages = contents.map((content, at) => ({ role: at % 2 ? 'assistant' : 'user', content }));
    const file = (async function* () {
      yield Buffer.from(JSON.stringify({ id: 'imported', messages }));
    })();
    await importFile(access, file, 'chat.jsonl');
    await app.analysed();
  };
  await load('hazel', 'Yes.');
  expect(await app.erase('session', 'imported')).toMatchObject({ sessions: 1 });
  await load('hazel', 'Yes.');
  await load('hazel', 'Yes.', 'And?', 'No.');
  expect(await app.open('imported')).toBeUndefined();
  expect(await app.evidence()).not.toContain('hazel');
});

it('erases in batches while both servers analyse the same sessions', async () => {
  const agent = inAgent('busy');
  const start = Date.now() - 1000;
  const round = () =>
    Array.from({ length: 260 }, (_, at) =>
      at < 220
        ? leak('ironwood', { session: `busy-${at % 110}`, user: 'busy' }, { ...agent, start })
        : leak('juniper', { session: newId() }, agent),
    );
  await app.send(...round());
  const sending = Promise.all([round(), round()].map((spans) => app.server.send(asProtobuf(spans))));
  expect(await erase(access, { kind: 'user', id: 'busy' })).toMatchObject({ sessions: 110 });
  expect((await sending).map(({ status }) => status)).toEqual([200, 200]);
  await app.analysed();
  await app.erased();
  expect(await app.evidence()).not.toContain('ironwood');
  expect(await app.sql("SELECT count(*)::int FROM sessions WHERE agent = 'busy'")).toEqual([{ count: 120 }]);
  const alert = "SELECT count FROM alerts WHERE agent = 'busy' AND rule = 'tool-error-in-reply'";
  expect(await app.sql(alert)).toEqual([{ count: 120 }]);
});
