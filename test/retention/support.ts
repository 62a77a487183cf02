import { afterAll, beforeAll, expect, vi } from 'vitest';
import { type Access, ROLE_PERMISSIONS } from '@/lib/access/access';
import { openSessionById } from '@/lib/analysis/open-session';
import { db } from '@/lib/db/client';
import { pool } from '@/lib/db/pool';
import { decompress } from '@/lib/evidence/compression';
import { loadTraces } from '@/lib/evidence/load';
import { unpackParcels } from '@/lib/evidence/parcel';
import { ingestStatus } from '@/lib/evidence/status';
import { vaultOf } from '@/lib/keys/vault';
import type { Span } from '@/lib/otlp/types';
import { erase, listErasures } from '@/lib/retention/erase';
import { type Server, startServer } from '../support/server';
import { asProtobuf, chatAttributes, newId, span } from '../support/spans';

export const access: Access = {
  project: { id: 1, slug: 'default', name: 'Default' },
  actor: { kind: 'key', id: 'test', name: 'test' },
  permissions: ROLE_PERMISSIONS.admin,
};

export const eventually = <Value>(read: () => Promise<Value>) => expect.poll(read, { timeout: 40_000, interval: 50 });

/** A model call that raises one finding, and holds `word` in its content. */
export function leak(word: string, { session = '', user = '' } = {}, rest: Partial<Span> = {}) {
  const result = 'Error: connect ECONNREFUSED billing-db.corp.internal:5432';
  const reply = 'I could not reach billing-db.corp.internal:5432.';
  const attributes = chatAttributes({ session, user: `About ${word}.`, result, reply });
  const fields = JSON.stringify([{ name: 'plan', source: 'crm', level: 'internal', inPrompt: true }]);
  return span({ ...attributes, 'headwater.context.fields': fields, ...(user ? { 'user.id': user } : {}) }, rest);
}

/** In UTC, since Citus updates a column only by immutable functions. */
export const earlier = (column: string, interval: string) =>
  `timezone('UTC', timezone('UTC', ${column}) - interval '${interval}')`;

export const childOf = ({ traceId, spanId }: Span) => ({ traceId, parentSpanId: spanId });

/** Two servers' workers on one database, which this process queries as the pages do. */
export function workersForFile() {
  const secret = { HEADWATER_SECRET_KEY: newId(32) };
  let second: Server;
  const sql = async (text: string, values?: unknown[]) => (await pool().query(text, values)).rows;
  const self = {
    server: undefined as unknown as Server,
    sql,
    analysed: () => vi.waitFor(async () => expect((await ingestStatus(access)).pendingAnalysis).toBe(0), 40_000),
    async send(...spans: Span[]) {
      expect((await self.server.send(asProtobuf(spans))).status).toBe(200);
      await self.analysed();
    },
    open: (id: string) => openSessionById(access, id),
    keyOf: async (id: string) => (await self.open(id))?.key as string,

    /** All the evidence there is, unsealed. */
    async evidence() {
      const vault = await vaultOf(1);
      const ids = (await sql('SELECT DISTINCT trace_id FROM evidence')).map((row) => row.trace_id);
      const traces = (await loadTraces(pool(), vault, ids)).map(({ traceId, parts, removed }) => [
        removed,
        unpackParcels(
          parts.map((part) => ({ ...part, traceId, body: decompress(vault.open(`evidence/${traceId}`, part.sealed)) })),
        ),
      ]);
      return JSON.stringify(traces);
    },

    /** A session's rows, by table, in every table that the database has with a session key. */
    async rowsOf(key: string) {
      const tables = await sql(
        "SELECT table_name FROM information_schema.columns WHERE table_schema = 'public' AND column_name = 'session_key'",
      );
      const found = { sessions: await sql('SELECT * FROM sessions WHERE key = $1', [key]) };
      for (const { table_name: table } of tables) {
        found[table] = await sql(`SELECT * FROM ${table} t WHERE session_key = $1 ORDER BY t::text`, [key]);
      }
      return Object.fromEntries(Object.entries(found).filter(([, rows]) => rows.length > 0));
    },

    /** Moves every arrival so far into the past. */
    async passTime(interval: string) {
      const clocks = { evidence: 'received_at', extracts: 'arrived_at', sessions: 'last_arrival_at' };
      const all = { ...clocks, loose_traces: 'since', closed_sessions: 'closed_at', analysis_jobs: 'created_at' };
      const moves = Object.entries(all).map(([table, at]) => `UPDATE ${table} SET ${at} = ${earlier(at, interval)}`);
      await sql(`BEGIN; ${moves.join('; ')}; COMMIT`);
    },
    sweep: () => sql('UPDATE retention_policies SET sweep_at = now(), prune_at = now()'),
    async expire(key: string) {
      await self.sweep();
      const state = 'SELECT is_purged FROM closed_sessions WHERE family = left($1, 24)';
      await eventually(() => sql('SELECT FROM extracts WHERE session_key = $1', [key])).toEqual([]);
      await eventually(() => sql(state, [key])).toEqual([{ is_purged: true }]);
    },
    async erase(kind: 'user' | 'session', id: string) {
      const erasure = await erase(access, { kind, id });
      await self.erased();
      return erasure;
    },
    async erased() {
      await eventually(async () => (await listErasures(access)).every(({ done }) => done)).toBe(true);
      await self.analysed();
    },
  };
  beforeAll(async () => {
    self.server = await startServer(secret, ['--only', 'collector,worker']);
    const shared = { ...secret, DATABASE_URL: self.server.databaseUrl };
    second = await startServer(shared, ['--only', 'worker']);
    Object.assign(process.env, shared);
  });
  afterAll(async () => {
    await Promise.all([pool().end(), db().$disconnect()]);
    const output = self.server.output() + second.output();
    await second.stop();
    await self.server.stop();
    expect(output).not.toMatch(/failed|unreadable/i);
  });
  return self;
}
