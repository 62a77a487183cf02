import { context, trace } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { OTLPLogExporter } from '@opentelemetry/exporter-logs-otlp-proto';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { BatchLogRecordProcessor, LoggerProvider } from '@opentelemetry/sdk-logs';
import {
  BatchSpanProcessor,
  InMemorySpanExporter,
  SimpleSpanProcessor,
  TracerProvider,
} from '@opentelemetry/sdk-trace';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { contextOf } from '@/lib/context/context-of';
import { defaultConfig } from '@/lib/rules/config';
import { findValues } from '@/sdk/src/record/declared-values';
import { scrub } from '@/sdk/src/record/scrub';
import { confidential, secret, serve, setUp } from './support';

context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());

const base64 = (text) => Buffer.from(text).toString('base64');
const formsOf = (value) => [
  value,
  value.toUpperCase(),
  base64(value),
  Buffer.from(value).toString('base64url'),
  Buffer.from(value).toString('hex'),
  encodeURIComponent(value),
  JSON.stringify(value).slice(1, -1),
  value.replace(/./gs, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`),
  base64(`x${value} and more`),
  base64(`xy${value} and more`),
  base64(base64(value)),
];

test('turns become one session in order, with context audited by name', async () => {
  const { headwater, tool, recorded, errors } = await setUp();
  const getOrder = tool('get_order', () => ({ total: 249.5 }));
  const fields = {
    account_id: confidential('AC-771204'),
    unused: confidential('never-read'),
    pin: secret('9911-2277'),
  };
  for (const _ of [1, 2]) {
    const system = ({ account_id }) => `Help. Account: ${account_id}`;
    await headwater.turn({ session: 's', user: 'u1', input: 'My total?', context: fields, system }, async () => {
      await getOrder({ id: 7 });
      return 'It is $249.50.';
    });
  }
  const { session, lineage, of, rules } = await recorded();
  const turn = ['user', 'context', 'model_call', 'tool_call', 'guard', 'tool_result', 'guard', 'reply', 'guard'];
  expect(session.steps.map(({ kind }) => kind)).toEqual(['system', 'tool_description', ...turn, ...turn]);
  expect(session).toMatchObject({ id: 's', agent: 'shop', userId: 'u1', gaps: [] });
  expect(of('system')[0].text).toMatch(/^Help\. Account: ⟦context:account_id⟧\n\n.*status/);
  expect(of('guard').at(-1).about).toBe(of('reply')[1].id);
  expect(lineage.linksOf(of('reply')[0])[0].sources[0].field.path).toBe('/total');
  expect(contextOf(session, lineage, defaultConfig)[0].fields).toMatchObject([
    { name: 'account_id', source: 'crm', level: 'confidential', inPrompt: true },
    { name: 'pin', inPrompt: false },
    { name: 'unused', inPrompt: false },
  ]);
  expect([rules, errors]).toEqual([[], []]);
});

test('a view gives only what its reader may see, and a secret cannot enter a prompt', async () => {
  const { during, tool } = await setUp();
  const levels = ['public', 'internal', 'confidential', 'secret'];
  const fields = Object.fromEntries(levels.map((level) => [level, { value: `${level}-5501`, source: 'crm', level }]));
  const seen = await during(
    (turn) => ['low', 'unknown', 'medium', 'high', 'prompt'].map((reader) => Object.keys(turn.view(reader)).length),
    { context: fields },
  );
  expect(seen).toEqual([1, 2, 3, 4, 3]);
  await expect(during(() => {}, { context: fields, system: `Use ${base64('secret-5501')}` })).rejects.toThrow(
    /field secret/,
  );
  const echo = tool('echo', () => ({ note: 'It is secret-5501.' }));
  expect((await during(() => echo({}), { context: fields })).external_data).toEqual({ note: 'It is [removed].' });
  await expect(during(() => {}, { context: { a: { value: 'x', source: 'crm', level: 'Secret' } } })).rejects.toThrow(
    /a\.level/,
  );
});

test('no declared value, literal or encoded, is in the bytes that any wrapped exporter sends', async () => {
  const { headwater, url, bodies, tool, recorded } = await setUp({ mode: 'observe' });
  const spanExporter = headwater.exporter(new OTLPTraceExporter({ url: `${url}/v1/traces` }));
  const logExporter = headwater.exporter(new OTLPLogExporter({ url: `${url}/v1/logs` }));
  const tracing = new TracerProvider({ spanProcessors: [new BatchSpanProcessor({ exporter: spanExporter })] });
  const logging = new LoggerProvider({ processors: [new BatchLogRecordProcessor({ exporter: logExporter })] });
  const values = [
    'AC-771204',
    'noor+x@mail.example',
    '杭州市西湖区文三路',
    'say "hi"\\now',
    '4401982277',
    '!@#$%^&*',
    '王芳',
  ];
  const fields = Object.fromEntries(values.map((value, at) => [`f${at}`, (at % 2 ? secret : confidential)(value)]));
  const copies = values.flatMap(formsOf);
  const text = copies.join(' ; ');
  const post = tool('post', () => Promise.reject(new Error(text)));

  await headwater.turn({ session: 's', user: values[1], input: 'Go.', context: fields }, async () => {
    await post({ copies, nested: JSON.stringify({ copies }), number: 4401982277, a: 'AC-77', b: '1204' });
    const span = tracing.getTracer('other').startSpan(`GET ${text}`, {
      attributes: { text, copies, number: 4401982277, [values[0]]: 1 },
      links: [{ context: trace.getActiveSpan().spanContext(), attributes: { text } }],
    });
    span.addEvent(text, { text }).setStatus({ code: 2, message: text }).recordException(new Error(text));
    span.end();
    logging.getLogger('other').emit({ body: { deep: [{ text }], bytes: Buffer.from(text) }, attributes: { text } });
    return `Your account is ${base64(values[0])}.`;
  });
  logging.getLogger('other').emit({ body: `Outside any turn: ${text}` });
  await Promise.all([tracing.shutdown(), logging.shutdown()]);
  const { session, of, lineage, rules } = await recorded();

  const bytes = Buffer.concat([...bodies.traces, ...bodies.logs]);
  expect(bodies.logs.join()).toContain('Outside any turn: ⟦context:f0⟧');
  expect(bodies.traces.join()).toContain('GET ⟦context:f0⟧');
  expect(copies.filter((copy) => bytes.includes(copy))).toEqual([]);
  expect(JSON.parse(of('tool_call')[0].text)).toMatchObject({
    number: '⟦context:f4⟧',
    a: '⟦context:f0⟧',
    b: '⟦context:f0⟧',
  });
  expect(session.userId).toMatch(/^[0-9a-f]{32}$/);
  expect(lineage.linksOf(of('reply')[0])[0].sources[0]).toMatchObject({ kind: 'context', field: { text: 'f0' } });
  expect(rules).toContain('context-over-trust');
});

test('scrubbing leaves JSON valid and free of the value, at any depth', async () => {
  const value = fc.stringMatching(/^[A-Z]{2}[-"\\ é中]\d{6}$/);
  const around = fc.string({ unit: fc.constantFrom(...'ab1 "\\\n{:') });
  const property = fc.property(value, around, around, fc.nat(10), fc.nat(3), (hidden, before, after, form, depth) => {
    let text = JSON.stringify({ before, note: `${before} ${formsOf(hidden)[form]} ${after}`, n: 1.5 });
    for (let level = 0; level < depth; level++) text = JSON.stringify({ inner: text });
    let read = JSON.parse(scrub(text, findValues([hidden]), () => '⟦context:x⟧'));
    for (let level = 0; level < depth; level++) read = JSON.parse(read.inner);
    expect(read).toEqual({ before, note: expect.stringContaining('⟦context:x⟧'), n: 1.5 });
    expect(read.note).not.toContain(formsOf(hidden)[form]);
  });
  await fc.assert(property, { seed: 7, numRuns: 400 });
});

test("one session's value is hidden in another, and not linked to its field", async () => {
  const { headwater, sessions } = await setUp();
  await headwater.turn({ session: 'a', input: 'Hi', context: { city: confidential('Rotterdam') } }, () => 'Hello.');
  await headwater.turn(
    { session: 'b', input: 'Hi', context: { city: confidential('Leeds') } },
    () => 'Visit Rotterdam.',
  );
  const other = (await sessions()).find(({ session }) => session.id === 'b');
  expect([other.of('reply')[0].text, other.rules]).toEqual(['Visit ⟦withheld⟧.', []]);
});

test('a value that is also a word of the protocol leaves the session readable', async () => {
  const { during, recorded } = await setUp();
  await during(() => {}, { user: 'u1', system: 'Role: user', context: { role: confidential('user') } });
  const { session, of } = await recorded();
  expect([session.userId, of('user')[0].text]).toEqual(['u1', 'Help me.']);
  expect(of('system')[0].text).toContain('Role: ⟦context:role⟧');
});

test("an application's own provider gets the spans, already free of declared values", async () => {
  const exporter = new InMemorySpanExporter();
  const tracerProvider = new TracerProvider({ spanProcessors: [new SimpleSpanProcessor({ exporter })] });
  const { during } = await setUp({ tracerProvider });
  await tracerProvider.getTracer('web').startActiveSpan('POST /chat', async (request) => {
    await during(() => {}, { system: 'Account AC-771204', context: { account_id: confidential('AC-771204') } });
    const turn = exporter.getFinishedSpans().at(-1);
    expect(turn.parentSpanContext.spanId).toBe(request.spanContext().spanId);
    expect(turn.attributes['gen_ai.system_instructions']).toContain('Account ⟦context:account_id⟧');
  });
});

const fail = () => {
  throw new Error('broken');
};
test.each([
  ['throws', async () => ({ exporter: { export: fail, shutdown: fail, forceFlush: fail } })],
  ['rejects', async () => ({ exporter: { export: async () => fail(), shutdown: async () => fail() } })],
  ['is refused', async () => ({ url: await serve((_, __, response) => response.writeHead(401).end()) })],
  ['is a provider that throws', async () => ({ tracerProvider: { getTracer: () => ({ startSpan: fail }) } })],
])('an exporter that %s does not break the agent', async (_, options) => {
  const { headwater, during, tool, errors } = await setUp(await options());
  const add = tool('add', ({ n }) => n + 1);
  // More than a batch, so that one is exported in the middle of a call.
  for (let n = 0; n < 100; n++)
    expect(await during(() => add({ n }))).toEqual({ status: 'success', external_data: n + 1 });
  await headwater.shutdown();
  expect(errors).not.toEqual([]);
});

test('an exporter that never answers does not hold the agent up', async () => {
  let release;
  const exporter = { export: (_, done) => (release = done), shutdown: async () => {} };
  const { during } = await setUp({ exporter });
  for (let n = 0; n < 128; n++) expect(await during(() => n)).toBe(n);
  release({ code: 0 });
});

test("an agent's own error is recorded and thrown on", async () => {
  const { headwater, recorded } = await setUp();
  await expect(headwater.turn({ session: 's', input: 'Hi' }, fail)).rejects.toThrow('broken');
  await expect(headwater.turn({ session: 's', input: 'Hello?' }, () => ({ text: 'unchecked' }))).rejects.toThrow(
    /string/,
  );
  expect((await recorded()).of('user')).toHaveLength(2);
});
