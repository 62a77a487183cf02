import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:http2';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import protobuf from 'protobufjs';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { addNeighbour, eventually, holdLock } from '../server/load';
import { INGEST_KEY, type Server, startServer } from '../support/server';
import { asJson, asProtobuf, newId, span } from '../support/spans';

const MIB = 2 ** 20;
const TOKEN = newId();
let server: Server;
let neighbour: Awaited<ReturnType<typeof addNeighbour>>;

beforeAll(async () => {
  const env = { NODE_OPTIONS: '--max-old-space-size=256', HEADWATER_METRICS_TOKEN: TOKEN };
  server = await startServer(env, ['--only', 'collector']);
  neighbour = await addNeighbour(server);
});
afterAll(() => server.stop());

const stored = async () => (await server.sql('SELECT count(*)::int FROM evidence'))[0].count;
const ordinary = () => asProtobuf([span()]);

async function sample(name: string) {
  const response = await fetch(`${server.url}/metrics`, { headers: { authorization: `Bearer ${TOKEN}` } });
  return Number((await response.text()).split(`\n${name} `)[1]?.split('\n')[0]);
}

/** Gzip allows members to follow each other, so a huge body is cheap to make. */
function packed(head: string, filler: string | Buffer, mebibytes: number, tail = '') {
  const member = gzipSync(Buffer.alloc(MIB, filler));
  return Buffer.concat([gzipSync(head), ...Array(mebibytes).fill(member), gzipSync(tail)]);
}

const sendPacked = (body: Buffer, type: string) =>
  server.send(body, { headers: { 'content-encoding': 'gzip', 'content-type': `application/${type}` } });

it.each([
  ['4 GiB of zeros', 'x-protobuf', () => packed('', '\0', 4096)],
  ['30 million empty groups', 'x-protobuf', () => packed('', Buffer.of(10, 0), 60)],
  ['60 million open brackets', 'json', () => packed('{"resourceSpans":', '[', 60)],
  ['lists nested 5 million deep', 'json', () => Buffer.concat([packed('', '[', 5), packed('', ']', 5)])],
  ['5 million empty objects', 'json', () => packed('{"resourceSpans":[', '{}, ', 22, '{}]}')],
  ['15 million empty objects', 'json', () => packed('{"resourceSpans":[', '{}, ', 60, '{}]}')],
  ['2.9 million empty objects', 'json', () => packed('{"resourceSpans":[', '{}, ', 11, '{}]}')],
])('refuses %s with a heap of 256 MB, and goes on', async (_name, type, make) => {
  const before = await stored();
  expect((await sendPacked(make(), type)).status).toBe(413);
  expect((await server.send(ordinary())).status).toBe(200);
  expect(await stored()).toBe(before + 1);
});

it('survives the deepest nesting that a request can have before its shape is checked', async () => {
  const lists = '['.repeat(2_999_999);
  for (const json of [lists + ']'.repeat(lists.length), lists + lists])
    expect((await sendPacked(gzipSync(json), 'json')).status).toBe(400);
  expect((await server.send(ordinary())).status).toBe(200);
});

it('keeps a span with a value nested 20,000 deep, in either encoding', async () => {
  const before = await stored();
  const value = `${'{"arrayValue":{"values":['.repeat(20_000)}{}${']}}'.repeat(20_000)}`;
  const json = JSON.stringify(asJson([span({ a: 'VALUE' })])).replace('{"stringValue":"VALUE"}', value);

  const writer = protobuf.Writer.create();
  const open = (field: number) => writer.uint32((field << 3) | 2).fork();
  for (const field of [1, 2, 2]) open(field);
  writer
    .uint32(10)
    .bytes(Buffer.from(newId(), 'hex'))
    .uint32(18)
    .bytes(Buffer.from(newId(8), 'hex'));
  const path = [9, 2, ...Array(20_000).fill([5, 1]).flat()];
  for (const field of path) open(field);
  for (let level = 0; level < path.length + 3; level++) writer.ldelim();

  for (const body of [json, Buffer.from(writer.finish())]) expect((await server.send(body)).status).toBe(200);
  expect(await stored()).toBe(before + 2);
});

/** Sends a message that is already packed, and gives the call's status. */
async function callGrpc(message: Buffer) {
  const session = connect(`http://127.0.0.1:${server.env.HEADWATER_GRPC_PORT}`);
  const call = session.request({
    ':method': 'POST',
    ':path': '/opentelemetry.proto.collector.trace.v1.TraceService/Export',
    'content-type': 'application/grpc',
    'grpc-encoding': 'gzip',
    authorization: `Bearer ${INGEST_KEY}`,
  });
  const prefix = Buffer.of(1, 0, 0, 0, 0);
  prefix.writeUInt32BE(message.length, 1);
  const [headers] = await once(call.end(Buffer.concat([prefix, message])), 'response');
  session.destroy();
  return Number(headers['grpc-status']);
}

it.each([
  ['HTTP', async (body: Buffer) => (await sendPacked(body, 'x-protobuf')).status, [413, 503]],
  ['gRPC', callGrpc, [8, 14]],
])('holds a bounded amount of many such bodies at once, over %s', async (_name, send, refusals) => {
  const bomb = packed('', '\0', 70);
  let [isOver, peak] = [false, 0];
  const all = Promise.all(Array.from({ length: 30 }, () => send(bomb))).finally(() => {
    isOver = true;
  });
  for (; !isOver; await sleep(50)) peak = Math.max(peak, await sample('process_resident_memory_bytes'));
  expect((await all).filter((status) => !refusals.includes(status))).toEqual([]);
  expect(peak).toBeLessThan(1200 * MIB);
});

it("answers 503 past a project's share of memory, serves another project meanwhile, and recovers", async () => {
  // Either fits and both do not, in whatever order their bytes arrive, so exactly one is refused.
  const headers = { authorization: `Bearer ${INGEST_KEY}`, 'content-type': 'application/x-protobuf' };
  const uploads = [1, 2].map(() =>
    request(`${server.url}/v1/traces`, { method: 'POST', headers }).on('error', () => {}),
  );
  const hangUp = () => {
    for (const upload of uploads) upload.destroy();
  };
  onTestFinished(hangUp);
  for (const upload of uploads) upload.write(Buffer.alloc(50 * MIB));
  const [refusal] = await Promise.race(uploads.map((upload) => once(upload, 'response')));
  expect([refusal.statusCode, refusal.headers['retry-after']]).toEqual([503, '1']);
  expect((await neighbour.send(ordinary())).status).toBe(200);

  hangUp();
  const large = asProtobuf([span({ a: 'x'.repeat(50 * MIB) })]);
  await eventually(async () => (await server.send(large)).status).toBe(200);
});

it("leaves connections for another project while one project's writes pile up", async () => {
  const before = await stored();
  await server.sql(`CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql AS
      'BEGIN PERFORM pg_advisory_xact_lock_shared(7); RETURN NULL; END';
    CREATE TRIGGER slow AFTER INSERT ON analysis_jobs FOR EACH ROW WHEN (NEW.project_id = 1) EXECUTE FUNCTION slow()`);
  const stall = await holdLock(server, 'SELECT pg_advisory_xact_lock(7)');
  const bodies = Array.from({ length: 60 }, ordinary);
  const flood = bodies.map((body) => server.send(body));
  await stall.blocked(8);
  expect((await neighbour.send(ordinary())).status).toBe(200);
  expect(await stored()).toBe(before + 1);

  await stall.release();
  const responses = await Promise.all(flood);
  for (const body of bodies.filter((_, at) => !responses[at].ok)) await server.send(body);
  expect(await stored()).toBe(before + 61);
});
