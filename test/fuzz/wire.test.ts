import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { packRequest, unpackParcels } from '@/lib/evidence/parcel';
import { readRecordings } from '@/lib/files/recordings';
import { sessionsOf } from '@/lib/files/sessions';
import { UnreadableRequest } from '@/lib/otlp/limits';
import { readRequest } from '@/lib/otlp/request';
import type { Encoding, Signal } from '@/lib/otlp/types';
import { buildSessions } from '@/lib/session/build';
import { UserError } from '@/lib/user-error';
import { CAPTURES } from '../support/server';
import { asJson, asProtobuf, leakAttributes, span } from '../support/spans';
import { expectSoundAnalysis } from './analyse';
import { byteEdits, damage, graft, grafts, runs } from './generators';

const ids = { traceId: 'ab'.repeat(16), start: 1.8e12, end: 1.8e12 + 5 };
const events = [
  { name: 'exception', time: ids.start, attributes: { password: 'hunter2-hunter2' }, droppedAttributes: 0 },
];
const declared = { 'headwater.context.fields': '[{"name":"plan","level":"secret","inPrompt":true,"value":"gold"}]' };
const spans = [
  span(
    { ...declared, list: [1, 2.5, true, { token: `ghp_${'a1B2c3D4e'.repeat(4)}` }] },
    { ...ids, spanId: '01'.repeat(8), events },
  ),
  span(leakAttributes('one'), { ...ids, spanId: '02'.repeat(8) }),
];
const logsJson = JSON.parse(readFileSync(`${CAPTURES}/otel-openai-responses/02.logs.json`, 'utf8'));
const logsProtobuf = readFileSync(`${CAPTURES}/otel-openai/01.logs.pb`);
const transcript = {
  id: 'chat',
  time: '2027-01-02T03:04:05Z',
  tools: [{ type: 'function', function: { name: 'get', description: '查询订单', parameters: { type: 'object' } } }],
  messages: [
    { role: 'user', content: '订单 ORD-20270102 在哪里？' },
    { role: 'assistant', tool_calls: [{ id: 'c', function: { name: 'get', arguments: '{"id":"ORD-20270102"}' } }] },
    { role: 'tool', tool_call_id: 'c', content: '{"amount": 249.5}' },
    { role: 'assistant', content: [{ type: 'text', text: 'It cost $249.50.' }] },
  ],
};
const bytesOf = (value: unknown, indent = 0) => Buffer.from(JSON.stringify(value, null, indent));

/** The collector's path and then the worker's. Any other error would be a 503, which a sender repeats for ever. */
function ingest(body: Buffer, signal: Signal, encoding: Encoding) {
  let request: ReturnType<typeof readRequest>;
  try {
    request = readRequest(body, signal, encoding);
  } catch (error) {
    if (error instanceof UnreadableRequest) return 0;
    throw error;
  }
  const acknowledged = [...request.traces.values()].flat().flatMap(({ records }) => records).length;
  const telemetry = unpackParcels(packRequest(request, () => '0123456789abcdef'));
  expect(telemetry.spans.length + telemetry.logs.length).toBe(acknowledged);
  for (const session of buildSessions(telemetry)) expectSoundAnalysis(session);
  return acknowledged;
}

it.each([
  ['traces', asProtobuf(spans), 1000],
  ['logs', logsProtobuf, 100],
] as const)('reads back every record that it takes from damaged protobuf %s', async (signal, body, count) => {
  const taken = (await fc.sample(byteEdits, runs(count))).map((edits) =>
    ingest(damage(body, edits), signal, 'protobuf'),
  );
  expect(taken.filter(Boolean).length).toBeGreaterThan(count / 20);
});

it.each([
  ['traces', asJson(spans), 600],
  ['logs', logsJson, 60],
] as const)('reads back every record that it takes from JSON %s of the wrong shape', async (signal, json, count) => {
  const taken = (await fc.sample(grafts, runs(count))).map((changes) =>
    ingest(bytesOf(graft(json, changes)), signal, 'json'),
  );
  expect(taken.filter(Boolean).length).toBeGreaterThan(count / 10);
});

async function scan(bytes: Buffer, name: string, chunkSize: number) {
  async function* chunks() {
    for (let at = 0; at < bytes.length; at += chunkSize) yield bytes.subarray(at, at + chunkSize);
  }
  const sessions = [];
  try {
    for await (const session of sessionsOf(readRecordings(chunks(), name))) sessions.push(session);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    expect(error.message.startsWith(name)).toBe(true);
    return 'refused';
  }
  return sessions;
}

it('reads a damaged file or names the place, the same in chunks of any size', async () => {
  const lines = Buffer.from([transcript, asJson(spans)].map((value) => JSON.stringify(value)).join('\r\n'));
  const damaged = (bytes: Buffer) => byteEdits.map((edits) => damage(bytes, edits));
  const files = fc.oneof(
    fc.tuple(damaged(lines), fc.constant('file.jsonl')),
    fc.tuple(damaged(bytesOf([transcript], 2)), fc.constant('file.json')),
    fc.tuple(damaged(asProtobuf(spans)), fc.constant('file.pb')),
    fc.tuple(
      grafts.map((changes) => bytesOf(graft(transcript, changes))),
      fc.constant('file.jsonl'),
    ),
  );
  let links = 0;
  await fc.assert(
    fc.property(files, fc.integer({ min: 1, max: 90 }), async ([bytes, name], chunkSize) => {
      const whole = await scan(bytes, name, 2 ** 20);
      expect(await scan(bytes, name, chunkSize)).toEqual(whole);
      for (const session of Array.isArray(whole) ? whole : []) links += expectSoundAnalysis(session);
    }),
    runs(600),
  );
  expect(links).toBeGreaterThan(50);
});

it('refuses a transcript whose id only looks like a string', async () => {
  expect(await scan(bytesOf({ ...transcript, id: { length: { toString: 1 } } }), 'file.jsonl', 99)).toBe('refused');
});
