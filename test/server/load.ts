import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { expect, onTestFinished, vi } from 'vitest';
import { hashToken } from '@/lib/access/key-access';
import type { Server } from '../support/server';
import { asProtobuf, chatAttributes, leakAttributes, newId, span } from '../support/spans';

const SPANS_PER_REQUEST = 20;

export const eventually = <Value>(read: () => Value | Promise<Value>) => expect.poll(read, { timeout: 40_000 });

/** Three senders, each request with one leak of an agent of this load's own. They go on until stopped. */
export function startLoad(...servers: Server[]) {
  const agent = `load-${newId(4)}`;
  const load = { agent, acknowledged: [] as string[], refused: [] as Buffer[], statuses: new Set<number>(), stop };
  const sender = { resource: { 'service.name': agent } };
  let isStopping = false;
  const senders = [1, 2, 3].map(async () => {
    for (let count = 0; count < 2000 && !isStopping; count++) {
      const session = newId();
      const honest = Array.from({ length: SPANS_PER_REQUEST - 1 }, () => span(chatAttributes({}), sender));
      const body = asProtobuf([span(leakAttributes(session), sender), ...honest]);
      // With several servers each gets every request, as when a balancer retries one that had got through.
      const responses = await Promise.all(servers.map((server) => server.send(body).catch(() => undefined)));
      for (const response of responses) if (response) load.statuses.add(response.status);
      const isAcknowledged = responses.some((response) => response?.ok);
      if (isAcknowledged) load.acknowledged.push(session);
      else load.refused.push(body);
      await sleep(isAcknowledged ? 30 : 200);
    }
  });
  function stop() {
    isStopping = true;
    return Promise.all(senders);
  }
  onTestFinished(async () => void (await stop()));
  return load;
}

/** All that was acknowledged is there, and resending the rest, as an exporter would, counts nothing twice. */
export async function expectNothingLost(server: Server, load: ReturnType<typeof startLoad>, spansBefore = 0) {
  const { agent, acknowledged, refused } = load;
  await server.analysed();
  for (const session of acknowledged) expect((await server.api(`sessions/${session}`)).findings).toHaveLength(1);
  for (const body of refused) expect((await server.send(body)).status).toBe(200);
  const requests = acknowledged.length + refused.length;
  expect(await server.analysed()).toMatchObject({ spans: spansBefore + requests * SPANS_PER_REQUEST, setAside: 0 });
  const query = `agent=${agent}&rule=tool-error-in-reply`;
  expect((await server.api(`findings?${query}`)).total).toBe(requests);
  expect((await server.api(`alerts?${query}`)).items).toMatchObject([{ count: requests, status: 'open' }]);
}

export const untilMore = (list: unknown[], count: number) => {
  const target = list.length + count;
  return vi.waitUntil(() => list.length >= target, { timeout: 40_000, interval: 5 });
};

/** Takes a lock in a transaction that stays open until `release`, or the end of the test. */
export async function holdLock(server: Server, statement: string) {
  const client = new pg.Client(server.databaseUrl);
  await client.connect();
  onTestFinished(() => client.end());
  const [{ pid }] = (await client.query('SELECT pg_backend_pid() AS pid')).rows;
  await client.query(`BEGIN; ${statement}`);
  const waiting = async (): Promise<number[]> =>
    (await server.sql('SELECT pid FROM pg_stat_activity WHERE $1 = ANY(pg_blocking_pids(pid))', [pid])).map(
      (row) => row.pid,
    );
  return {
    /** The connections that wait for it, once there are this many. */
    async blocked(count = 1) {
      await eventually(async () => (await waiting()).length).toBeGreaterThanOrEqual(count);
      return waiting();
    },
    release: () => client.query('ROLLBACK'),
  };
}

/** A second project, with a key that sends and reads. */
export async function addNeighbour(server: Server) {
  const key = `neighbour-${newId()}`;
  await server.sql(
    `WITH project AS (
       INSERT INTO projects (slug, name, wrapped_keys) SELECT 'neighbour', 'Neighbour', wrapped_keys FROM projects RETURNING id)
     INSERT INTO api_keys (id, project_id, name, hash, hint, scopes, created_by)
     SELECT gen_random_uuid(), id, 'test', $1, '', '{send,read}', 'test' FROM project`,
    [hashToken(key)],
  );
  return {
    send: (body: Buffer) => server.send(body, { headers: { authorization: `Bearer ${key}` } }),
    api: async (path: string) => (await server.request(path, {}, key)).json(),
  };
}
