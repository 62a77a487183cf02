import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, onTestFinished } from 'vitest';
import { startServer } from '../support/server';
import { asProtobuf, chatAttributes, leakAttributes, span } from '../support/spans';
import { expectNothingLost, startLoad, untilMore } from './load';

it('keeps every acknowledged span through kill -9 of the server', async () => {
  const first = await startServer({ DATABASE_URL: undefined });
  const load = startLoad(first);
  await untilMore(load.acknowledged, 25);
  const postgres = first.postgresPid();
  await first.kill('SIGKILL');
  await load.stop();

  const second = await startServer(first.env);
  onTestFinished(second.stop);
  expect(second.postgresPid()).toBe(postgres);
  await expectNothingLost(second, load);
});

it('answers 503 while Postgres is down, and recovers by itself', async () => {
  const server = await startServer({ DATABASE_URL: undefined });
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
  await server.sql("UPDATE extracts SET version = 1, sealed = '\\x01'");
  await server.send(asProtobuf([span(chatAttributes({ session: 'broken' })), span(leakAttributes('sound'))]));
  expect(await server.analysed()).toMatchObject({ spans: 3, setAside: 1 });
  expect((await server.api('sessions/sound')).findings).toHaveLength(1);
  expect(server.output()).toMatch(/"level":"warn".*"sessionKey":"\w+".*set aside/);

  await server.sql("UPDATE extracts SET version = 0 WHERE sealed = '\\x01'");
  await server.kill();
  const again = await startServer(server.env);
  onTestFinished(again.stop);
  expect(await again.analysed()).toMatchObject({ spans: 3, setAside: 0 });
  expect((await again.api('sessions/broken')).traceIds).toHaveLength(2);
});
