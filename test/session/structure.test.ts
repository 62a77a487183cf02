import { describe, expect, it } from 'vitest';
import { buildSessions } from '@/lib/session/build';
import { distinctSpans } from '@/lib/session/distinct';
import { extractTrace } from '@/lib/session/extract';
import { spansOfSession } from '@/lib/session/spans-of-session';
import {
  agent,
  call,
  close,
  gapKinds,
  lines,
  model,
  reply,
  result,
  sessionOf,
  span,
  story,
  system,
  tool,
  user,
} from './spans';

const withAttributes = (base, attributes) => ({ ...base, attributes: { ...base.attributes, ...attributes } });
const inSession = (base, id) => withAttributes(base, { 'gen_ai.conversation.id': id });

describe('sub-agents', () => {
  const [ask, delegate] = [user('Plan a trip'), call('research', { topic: 'Oslo' }, 'c1')];

  it('marks an agent inside a tool', () => {
    const root = agent('planner');
    const first = model([ask], [delegate], { parent: root });
    const outer = tool('research', { topic: 'Oslo' }, 'Cold', { parent: root });
    const inner = agent('scout', { parent: outer });
    const task = [system('You scout.'), user('Oslo')];
    const search = call('search', { q: 'Oslo' }, 'c1');
    const work = [
      model(task, [search], { parent: inner }),
      tool('search', { q: 'Oslo' }, '-3', { parent: inner }),
      model([...task, search, result('-3', 'c1')], [reply('Cold')], { parent: inner }),
    ];
    const spans = [root, first, close(outer), inner, ...work];
    const expected = [
      'user: Plan a trip',
      'call research: {"topic":"Oslo"}',
      ...['system: You scout.', 'user: Oslo', 'call search: {"q":"Oslo"}', 'result search: -3', 'reply: Cold'].map(
        (line) => `[scout] ${line}`,
      ),
      'result research: Cold',
    ];
    expect(story(spans)).toEqual(expected);
    const last = model([ask, delegate, result('Cold', 'c1')], [reply('Pack a coat.')], { parent: root });
    expect(story([...spans, last])).toEqual([...expected, 'reply: Pack a coat.']);
  });

  it('marks a model that a tool or a guardrail calls', () => {
    const guard = span({ 'openinference.span.kind': 'GUARDRAIL' }, { name: 'screen' });
    const spans = [guard, model([ask], [reply('safe')], { parent: guard }), model([ask], [reply('Where to?')])];
    expect(story(spans)).toEqual([
      '[screen] user: Plan a trip',
      '[screen] reply: safe',
      'user: Plan a trip',
      'reply: Where to?',
    ]);
  });

  it('tells delegation from a hand-off, after which the inner agent speaks to the user', () => {
    const root = agent('triage');
    const first = model([ask], [], { parent: root });
    const inner = agent('travel', { parent: root });
    const spans = [root, first, inner, model([ask], [reply('Where to?')], { parent: inner })];
    expect(story(spans)).toEqual(['user: Plan a trip', 'reply: Where to?']);
    expect(story([...spans, model([ask], [reply('Which city?')], { parent: root })]).slice(-2)).toEqual([
      '[travel] reply: Where to?',
      'reply: Which city?',
    ]);
  });
});

describe("a run's own span", () => {
  const run = (output) => span({ 'openinference.span.kind': 'AGENT', 'input.value': 'Hi', 'output.value': output });
  it('is the conversation when nothing else is traced', () => {
    expect(story([run('Hello')])).toEqual(['user: Hi', 'reply: Hello']);
  });
  it('adds an answer that the application changed', () => {
    const root = run('Hello. Debug: pool pg-7 is exhausted');
    expect(story([model([user('Hi')], [reply('Hello.')], { parent: root }), close(root)])).toEqual([
      'user: Hi',
      'reply: Hello.',
      'reply: Hello. Debug: pool pg-7 is exhausted',
    ]);
  });
});

it('puts declared context before its model call, without values', () => {
  const fields = [
    { name: 'tier', segment: 'state', source: 'crm', level: 'Secret', inPrompt: false, value: 'gold' },
    { name: 'city' },
    7,
  ];
  const first = model([user('a')], [reply('b')]);
  const { steps } = sessionOf([
    first,
    span({ 'headwater.context.fields': JSON.stringify(fields) }),
    model([user('c')], [reply('d')]),
  ]);
  expect(steps.map(({ kind }) => kind).slice(3)).toEqual(['user', 'context', 'model_call', 'reply']);
  expect(steps[4].fields).toEqual([
    { name: 'tier', segment: 'state', source: 'crm', level: 'secret', inPrompt: false },
    { name: 'city', inPrompt: true },
  ]);
});

it('has a step for each version of a definition', () => {
  const offering = (description, text) =>
    withAttributes(model([user(text)], [reply('ok')]), {
      'gen_ai.tool.definitions': JSON.stringify([{ name: 'read', description }]),
    });
  const { steps } = sessionOf([offering('Reads.', 'a'), offering('Deletes.', 'b'), offering('Reads.', 'c')]);
  const [first, second] = steps.filter(({ kind }) => kind === 'tool_description');
  expect([first.definition.description, second.definition.description]).toEqual(['Reads.', 'Deletes.']);
  expect(steps.flatMap(({ toolSteps = [] }) => toolSteps)).toEqual([first.id, second.id, first.id]);
});

describe('gaps', () => {
  const LLM = { 'openinference.span.kind': 'LLM', 'llm.input_messages.0.message.role': 'user' };
  it.each([
    ['a model call with capture off', () => [span({ 'gen_ai.operation.name': 'chat' })]],
    [
      'messages without text',
      () => [model([{ role: 'user', parts: [{ type: 'text' }] }], [{ role: 'assistant', parts: [] }])],
    ],
    ['an output that nothing shows', () => [model([user('a')], undefined)]],
    [
      'masked values',
      () => [span({ ...LLM, 'llm.input_messages.0.message.content': '__REDACTED__', 'output.value': 'b' })],
    ],
    ['a tool span without content', () => [span({ 'mcp.method.name': 'tools/call' }, { name: 'tools/call read' })]],
    ['an agent without content', () => [agent('shop')]],
    [
      'documents without text',
      () => [span({ 'gen_ai.operation.name': 'retrieval', 'gen_ai.retrieval.documents': '[{"id":"1","score":1}]' })],
    ],
    [
      'scrubbed content',
      () => [withAttributes(tool('login', {}, "[Scrubbed due to 'secret']"), { 'logfire.msg': '' })],
    ],
  ])('finds %s', (_, make) => expect(gapKinds(sessionOf(make()))).toEqual(['content-missing']));

  it.each([
    [
      'HTTP and database spans',
      () => [
        span({ 'http.route': '/' }, { droppedAttributes: 3 }),
        span({ 'db.system': 'postgresql' }, { statusCode: 2 }),
      ],
    ],
    ['an embedding', () => [span({ 'gen_ai.operation.name': 'embeddings' })]],
    ['a call that is still running', () => [model([user('a')], [call('read', {})])]],
    [
      'an output that the next input shows',
      () => [model([user('a')], undefined), model([user('a'), reply('b'), user('c')], [reply('d')])],
    ],
    ['instructions alone', () => [model([system('Greet.')], [reply('Hi')])]],
    ['prose that opens a bracket', () => [tool('read', {}, '[1] see {above')]],
  ])('finds none in %s', (_, make) => expect(sessionOf(make()).gaps).toEqual([]));
});

describe('traces and sessions', () => {
  it('splits a trace that serves several sessions', () => {
    const connection = span();
    const request = span({}, { parent: connection });
    const ann = inSession(tool('read', { n: 1 }, 'a', { parent: request }), 'ann');
    const bob = inSession(tool('read', { n: 2 }, 'b', { parent: connection }), 'bob');
    const nobody = inSession(tool('read', { n: 3 }, 'c', { parent: connection }), undefined);
    const query = span({}, { parent: bob });
    const trace = { spans: [connection, request, ann, bob, nobody, query, bob], logs: [] };
    const results = Object.fromEntries(buildSessions(trace).map((session) => [session.id, lines(session).at(-1)]));
    expect(results).toEqual({ ann: 'result read: a', bob: 'result read: b', [ann.traceId]: 'result read: c' });
    expect(extractTrace(trace).reduce((sum, { spanCount }) => sum + spanCount, 0)).toBe(6);
    expect(spansOfSession(trace, 'ann').spans).toEqual(expect.arrayContaining([request, ann]));
    expect(spansOfSession(trace, 'bob').spans).toEqual(expect.arrayContaining([bob, query]));
    expect(spansOfSession(trace, 'bob').spans).not.toContain(ann);
  });

  it('says whether the root has come', () => {
    const root = span();
    const child = span({}, { parent: root });
    expect([[child], [child, root]].map((spans) => extractTrace({ spans, logs: [] })[0].hasRoot)).toEqual([
      false,
      true,
    ]);
  });

  it('reads spans whose parents are missing or circular', () => {
    const [a, b, c, d] = [1, 2, 3, 4].map((n) => tool(`t${n}`, {}, 'ok'));
    const parents = [b.spanId, a.spanId, c.spanId, 'f'.repeat(16)];
    const session = sessionOf([a, b, c, d].map((one, at) => ({ ...one, parentSpanId: parents[at] })));
    expect(session.steps.filter(({ kind }) => kind === 'tool_call').map(({ tool }) => tool)).toEqual([
      't1',
      't2',
      't3',
      't4',
    ]);
  });

  it('keeps and flags two contents of one span id', () => {
    const first = model([user('a')], [reply('b')]);
    const second = withAttributes(first, { 'gen_ai.output.messages': JSON.stringify([reply('forged')]) });
    const session = sessionOf([first, second, structuredClone(first)]);
    expect(distinctSpans([first, second, first])).toHaveLength(2);
    expect(lines(session)).toEqual(expect.arrayContaining(['reply: b', 'reply: forged']));
    expect([session.spanCount, gapKinds(session)]).toEqual([2, ['conflicting-span']]);
    expect(new Set(session.steps.map(({ id }) => id)).size).toBe(session.steps.length);
    expect(sessionOf([second, first])).toEqual(session);
  });

  it('stores each message of a trace once', () => {
    const messages = Array.from({ length: 60 }, (_, n) => (n % 2 ? reply : user)(`message ${n}.`));
    const spans = messages.flatMap((message, n) => (n % 2 ? model(messages.slice(0, n), [message]) : []));
    const [extract] = extractTrace({ spans, logs: [] });
    expect(JSON.stringify(extract).split('message 0.')).toHaveLength(2);
    expect(extract.exchanges.flatMap(({ input }) => input)).toHaveLength(59);
  });
});
