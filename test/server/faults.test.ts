import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, onTestFinished, vi } from 'vitest';
import { type Server, startServer } from '../support/server';
import { asProtobuf, chatAttributes, leakAttributes, newId, span } from '../support/spans';

const SPANS_PER_REQUEST = 20;

/** Sends until stopped. Each request has one leak. */
function startLoad(server: Server) {
  const load = { acknowledged: [] as string[], refused: [] as Buffer[], statuses: new Set<number>(), stop };
  let isStopping = false;
  const senders = [1, 2, 3].map(async () => {
    for (let count = 0; count < 2000 && !isStopping; count++) {
      const session = newId();
      const honest = Array.from({ length: SPANS_PER_REQUEST - 1 }, () => span(chatAttributes({})));
      const body = asProtobuf([span(leakAttributes(session)), ...honest]);
      const response = await server.send(body).catch(() => undefined);
      if (response) load.statuses.add(response.status);
      if (response?.ok) load.acknowledged.push(session);
      else load.refused.push(body);
      await sleep(response?.ok ? 10 : 200);
    }
  });
  function stop() {
    isStopping = true;
    return Promise.all(senders);
  }
  return load;
}

/** All that was acknowledged is there, and resending the rest, as an exporter would, counts nothing twice. */
async function expectNothingLost(server: Server, { acknowledged, refused }: ReturnType<typeof startLoad>) {
  await server.analysed();
  for (const session of acknowledged) expect((await server.api(`sessions/${session}`)).findings).toHaveLength(1);
  for (const body of refused) expect((await server.send(body)).status).toBe(200);
  const requests = acknowledged.length + refused.length;
  expect(await server.analysed()).toMatchObject({ spans: requests * SPANS_PER_REQUEST, setAside: 0 });
  expect(await server.sql("SELECT count FROM alerts WHERE rule = 'tool-error-in-reply'")).toEqual([
    { count: requests },
  ]);
}

const untilMore = (list: unknown[], count: number) => {
  const target = list.length + count;
  return vi.waitUntil(() => list.length >= target, { timeout: 40_000, interval: 5 });
};

it('keeps every acknowledged span through kill -9 of the server', async () => {
  const first = await startServer();
  const load = startLoad(first);
  await untilMore(load.acknowledged, 40);
  const postgres = first.postgresPid();
  await first.kill('SIGKILL');
  await load.stop();

  const second = await startServer(first.env);
  onTestFinished(second.stop);
  expect(second.postgresPid()).toBe(postgres);
  await expectNothingLost(second, load);
});

it('answers 503 while Postgres is down, and recovers by itself', async () => {
  const server = await startServer();
  onTestFinished(server.stop);
  const load = startLoad(server);
  await untilMore(load.acknowledged, 20);
  // Postgres's own crash: no checkpoint, so the start replays its log.
  process.kill(server.postgresPid(), 'SIGQUIT');
  await untilMore(load.refused, 1);
  await sleep(200);
  await untilMore(load.acknowledged, 20);
  await load.stop();
  expect([...load.statuses].sort()).toEqual([200, 503]);
  await expectNothingLost(server, load);
});

it('sets aside a session that breaks analysis, goes on, and tries it again at the next start', async () => {
  const server = await startServer();
  await server.send(asProtobuf([span(chatAttributes({ session: 'broken' }))]));
  await server.analysed();
  await server.sql("UPDATE extracts SET sealed = '\\x01'");
  await server.send(asProtobuf([span(chatAttributes({ session: 'broken' })), span(leakAttributes('sound'))]));
  expect(await server.analysed()).toMatchObject({ spans: 3, setAside: 1 });
  expect((await server.api('sessions/sound')).findings).toHaveLength(1);

  await server.sql("UPDATE extracts SET version = 0 WHERE sealed = '\\x01'");
  await server.kill();
  const again = await startServer(server.env);
  onTestFinished(again.stop);
  expect(await again.analysed()).toMatchObject({ spans: 3, setAside: 0 });
  expect((await again.api('sessions/broken')).traceIds).toHaveLength(2);
});
