import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { ExportResponse, RpcStatus } from '@/lib/otlp/messages';
import { CAPTURES, INGEST_KEY, type Server, startServer } from '../support/server';
import { asJson, asProtobuf, chatAttributes, leakAttributes, newId, span } from '../support/spans';

let server: Server;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

const bytesOf = async (response: Response) => Buffer.from(await response.arrayBuffer());
const gzipped = { headers: { 'content-encoding': 'gzip' } };

async function spansAddedBy(send: () => Promise<unknown>) {
  const before = (await server.analysed()).spans;
  await send();
  return (await server.analysed()).spans - before;
}

it("answers in the request's own encoding, also to an empty request", async () => {
  for (const body of [asJson([span()]), {}]) {
    const response = await server.send(body);
    expect([response.status, response.headers.get('content-type'), await response.text()]).toEqual([
      200,
      'application/json',
      '{}',
    ]);
  }
  for (const body of [asProtobuf([span()]), Buffer.of()]) {
    const response = await server.send(body);
    expect([response.status, response.headers.get('content-type'), await response.text()]).toEqual([
      200,
      'application/x-protobuf',
      '',
    ]);
  }
});

it("takes Langfuse's path, Basic auth and gzipped JSON", async () => {
  const response = await server.send(gzipSync(readFileSync(`${CAPTURES}/langfuse-openai/01.traces.json`)), {
    path: '/api/public/otel/v1/traces',
    headers: {
      ...gzipped.headers,
      'content-type': 'application/json',
      authorization: `Basic ${btoa(`pk-any:${INGEST_KEY}`)}`,
    },
  });
  expect(response.status).toBe(200);
  await server.analysed();
  expect((await server.api('sessions/sess-a')).toolCalls).toHaveLength(3);
});

it('stores the sound spans of a batch, and counts the others', async () => {
  const spans = [span(), span({}, { traceId: '0'.repeat(32) }), span({}, { spanId: 'abcd' })];
  const json = asJson([...spans, span()]);
  json.resourceSpans[0].scopeSpans[0].spans[3].attributes = 'not a list';
  const added = await spansAddedBy(async () => {
    expect((await (await server.send(json)).json()).partialSuccess.rejectedSpans).toBe('3');
    const answer = ExportResponse.decode(await bytesOf(await server.send(asProtobuf([...spans, span()]))));
    expect(answer.toJSON().partialSuccess).toEqual({
      rejected: '2',
      errorMessage: expect.stringContaining('16 bytes'),
    });
  });
  expect(added).toBe(2);
  await vi.waitFor(async () => {
    const { rejections } = await server.api('status');
    expect(rejections).toMatchObject([
      { reason: 'bad-id', count: 4 },
      { reason: 'malformed', count: 1 },
    ]);
  }, 10_000);
});

it.each([
  ['cut JSON', '{"resourceSpans":[{', {}, 400],
  ['JSON of another shape', '{"resourceSpans":7}', {}, 400],
  ['a JSON list', '[]', {}, 400],
  ['logs at the path for traces', '{"resourceLogs":[]}', {}, 400],
  ['cut protobuf', asProtobuf([span()]).subarray(0, 40), {}, 400],
  ['broken gzip', Buffer.from('not gzip'), gzipped, 400],
  ['a body that unpacks past the limit', gzipSync(Buffer.alloc(70 * 2 ** 20)), gzipped, 413],
  ['a body past the limit', Buffer.alloc(65 * 2 ** 20), {}, 413],
  ['another compression', '{}', { headers: { 'content-encoding': 'br' } }, 415],
  ['another content type', '{}', { headers: { 'content-type': 'text/plain' } }, 415],
  ['no key', '{}', { headers: { authorization: '' } }, 401],
])('refuses %s with a reason', async (_name, body, options, status) => {
  const response = await server.send(body, options);
  const bytes = await bytesOf(response);
  const { message } = Buffer.isBuffer(body) ? RpcStatus.decode(bytes).toJSON() : JSON.parse(`${bytes}`);
  expect([response.status, message]).toEqual([status, expect.stringMatching(/\w+ \w+.*\.$/)]);
});

it('loses no span to what a tool returns or how it is named', async () => {
  const hostile = 'NUL \0 lone \ud800 bidi \u202e \x1b[0m \\u0000';
  const [traceId, a, b] = [newId(), newId(8), newId(8)];
  const tool = {
    'gen_ai.operation.name': 'execute_tool',
    'gen_ai.tool.name': hostile,
    'session.id': hostile,
    'user.id': hostile,
  };
  const spans = [
    span(chatAttributes({ session: 'hostile', result: `{"id":9007199254740993,"note":"${hostile}`, reply: hostile })),
    span(
      { ...tool, 'gen_ai.tool.call.result': hostile },
      { name: hostile, resource: { 'service.name': hostile.repeat(999) } },
    ),
    span({
      'openinference.span.kind': 'LLM',
      'llm.input_messages.99999999999.message.content': 'a',
      ['__proto__']: 'b',
      '': 'c',
    }),
    span(chatAttributes({ result: 'word '.repeat(600_000) })),
    span(tool, { traceId, spanId: a, parentSpanId: b, start: 0, end: 0 }),
    span(tool, { traceId, spanId: b, parentSpanId: a, start: 1.8e13, end: 1 }),
    span({}, { parentSpanId: newId(8) }),
  ];
  expect(await spansAddedBy(() => server.send(asJson(spans)))).toBe(spans.length);
  expect((await server.api('status')).setAside).toBe(0);
  expect((await server.api('sessions/hostile')).replies[0].text).toBe(hostile);
});

it('counts a resent span and its finding once', async () => {
  const spans = [span(leakAttributes('resent')), span()];
  const bodies = [asJson(spans), asProtobuf(spans), asProtobuf(spans.toReversed()), asProtobuf(spans.slice(0, 1))];
  expect(await spansAddedBy(() => Promise.all([...bodies, ...bodies].map((body) => server.send(body))))).toBe(2);
  expect((await server.api('sessions/resent')).findings).toMatchObject([{ rule: 'tool-error-in-reply' }]);
});
