import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { client } from '../alerts/support';
import { startReceiver } from '../support/receivers';
import { type Server, startServer } from '../support/server';
import { asProtobuf, leakAttributes, newId, span } from '../support/spans';
import { addNeighbour, eventually, expectNothingLost, holdLock, startLoad, untilMore } from './load';

const shared = { HEADWATER_SECRET_KEY: newId(32), HEADWATER_ALLOW_PRIVATE_CHANNELS: '127.0.0.1' };
const receiver = await startReceiver();
/** It analyses nothing itself. */
let front: Server;

beforeAll(async () => {
  front = await startServer(shared, ['--only', 'collector,web']);
  const channel = { name: 'on-call', kind: 'webhook', settings: { url: `${receiver.url}/on-call` } };
  await (await client(front)).admin('POST', 'channels', channel);
});
afterAll(async () => {
  await front?.stop();
  receiver.stop();
});

async function join(parts: string, env = {}) {
  const server = await startServer({ ...shared, DATABASE_URL: front.databaseUrl, ...env }, ['--only', parts]);
  onTestFinished(server.stop);
  return server;
}

/** The count of spans is a batch's last write, so a worker waits here with everything else written. */
const stallBatches = () => holdLock(front, 'LOCK TABLE ingest_counts IN EXCLUSIVE MODE');
const spansSoFar = async (): Promise<number> => (await front.api('status')).spans;

async function sendSome(...servers: Server[]) {
  const load = startLoad(...servers);
  await untilMore(load.acknowledged, 12);
  await load.stop();
  return load;
}

async function expectOneOpening({ agent }: { agent: string }) {
  const openings = () =>
    receiver.at('/on-call').filter(({ json }) => json.data.agent === agent && json.type.endsWith('opened'));
  await eventually(() => front.sql("SELECT FROM deliveries WHERE status = 'pending'")).toEqual([]);
  await eventually(openings).toHaveLength(1);
}

it('finishes the batch of a worker that is killed in the middle of it', async () => {
  const doomed = await join('worker');
  const stall = await stallBatches();
  const load = await sendSome(front);
  await stall.blocked();
  await doomed.kill('SIGKILL');
  await stall.release();
  expect(await front.sql('SELECT FROM sessions')).toEqual([]);

  await join('worker');
  await expectNothingLost(front, load);
  await expectOneOpening(load);
});

it('finishes the batch of a worker that freezes with its connection open', async () => {
  const before = await spansSoFar();
  const load = await sendSome(front);
  const stall = await stallBatches();
  const frozen = await join('worker', { HEADWATER_ANALYSIS_SECONDS: '4' });
  await stall.blocked();
  process.kill(frozen.pid, 'SIGSTOP');
  onTestFinished(() => void process.kill(frozen.pid, 'SIGKILL'));
  await stall.release();

  await join('worker');
  await expectNothingLost(front, load, before);
  await expectOneOpening(load);
});

it("sets nothing aside for the database's own trouble", async () => {
  const before = await spansSoFar();
  const stall = await stallBatches();
  await join('worker');
  const load = await sendSome(front);
  for (let cuts = 0; cuts < 4; cuts++) {
    await front.sql('SELECT pg_terminate_backend($1::int, 30000::bigint)', [(await stall.blocked())[0]]);
  }
  await stall.release();
  await expectNothingLost(front, load, before);
});

it('counts and tells once when two servers take and analyse the same requests', async () => {
  const before = await spansSoFar();
  const servers = await Promise.all([join('collector,worker'), join('collector,worker')]);
  const load = await sendSome(...servers);
  expect([...load.statuses]).toEqual([200]);
  await expectNothingLost(front, load, before);
  await expectOneOpening(load);
});

it("analyses a project's session while another project has a backlog of 100,000", async () => {
  const neighbour = await addNeighbour(front);
  await front.sql(
    'INSERT INTO analysis_jobs (project_id, trace_id) SELECT 1, md5(n::text) FROM generate_series(1, 100000) n',
  );
  expect((await neighbour.send(asProtobuf([span(leakAttributes('behind'))]))).status).toBe(200);
  // Read when the neighbour's turn comes, since the backlog may be gone before this test looks.
  await front.sql(`CREATE TABLE backlog (jobs bigint);
    CREATE FUNCTION note_backlog() RETURNS trigger LANGUAGE plpgsql AS
      'BEGIN INSERT INTO backlog SELECT count(*) FROM analysis_jobs; RETURN NULL; END';
    CREATE TRIGGER note AFTER DELETE ON analysis_jobs FOR EACH ROW WHEN (OLD.project_id <> 1) EXECUTE FUNCTION note_backlog()`);
  await join('worker');
  await eventually(async () => (await neighbour.api('findings')).total).toBe(1);
  expect(await front.sql('SELECT jobs > 90000 AS "isEarly" FROM backlog')).toEqual([{ isEarly: true }]);
});
