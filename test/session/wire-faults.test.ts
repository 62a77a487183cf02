import { describe, expect, it } from 'vitest';
import { buildSessions } from '@/lib/session/build';
import { agent, call, gapKinds, lines, log, model, reply, result, sessionOf, span, story, tool, user } from './spans';

import { ask, ONE_CALL, oslo, rain, sun } from './weather';

describe('JSON inside JSON', () => {
  const own = '{"sky":"晴"}';
  it.each([
    [[{ type: 'text', text: own }], own],
    [JSON.stringify(JSON.stringify([{ type: 'text', text: own }])), own],
    [[{ json: { sky: '晴' } }], own],
    [[{ json: { $value: [1, 2] } }], '[1,2]'],
    [{ type: 'json', value: { sky: '晴' } }, own],
    [{ content: [{ type: 'text', text: own }], isError: false }, own],
    ['"\\u6674"', '晴'],
    ['{"result": 5}', '{"result": 5}'],
    ['{"type":"text","text":"Hi","author":"Li"}', '{"type":"text","text":"Hi","author":"Li"}'],
    ['[{"text":"a"},{"text":"b"}]', '[{"text":"a"},{"text":"b"}]'],
  ])('reads %j', (wrapped, expected) => {
    expect(story([model([ask, oslo, result(wrapped, 'c1')], [])])[2]).toBe(`result weather: ${expected}`);
  });
});

const flat = (index, role, content) => ({
  [`llm.input_messages.${index}.message.content`]: content,
  [`llm.input_messages.${index}.message.role`]: role,
});
const LLM = { 'openinference.span.kind': 'LLM' };

it('sorts indexed keys as numbers', () => {
  const attributes = {
    ...flat(10, 'user', 'c'),
    ...flat('9'.repeat(30), 'assistant', 'd'),
    ...flat(9, 'assistant', 'b'),
    ...flat(2, 'user', 'a'),
  };
  expect(story([span({ ...LLM, ...attributes })])).toEqual(['user: a', 'reply: b', 'user: c', 'reply: d']);
});

describe('the attribute limit', () => {
  it('falls back on the raw request when the newest keys went', () => {
    const raw = JSON.stringify({ messages: ['a', 'b'].map((content) => ({ role: 'user', content })) });
    const session = sessionOf([
      span({ ...LLM, 'input.value': raw, ...flat(0, 'user', 'a') }, { droppedAttributes: 4 }),
    ]);
    expect([lines(session), gapKinds(session)]).toEqual([['user: a', 'user: b'], ['attributes-dropped']]);
  });
  it('skips half a message, and needs no kind, when the oldest keys went', () => {
    const attributes = { 'llm.input_messages.6.message.content': 'whose?', ...flat(7, 'user', 'a') };
    const session = sessionOf([span(attributes, { droppedAttributes: 20 })]);
    expect([lines(session), gapKinds(session)]).toEqual([['user: a'], ['attributes-dropped']]);
  });
});

describe('truncation', () => {
  it('salvages cut JSON as far as it goes', () => {
    const session = sessionOf([model([ask], JSON.stringify([reply('It rains in Oslo')]).slice(0, -10))]);
    expect([lines(session), gapKinds(session)]).toEqual([['user: Weather?', 'reply: It rains in'], ['value-cut']]);
  });
  it('invents and doubles nothing, wherever the cut falls', () => {
    const input = JSON.stringify([ask, oslo, rain]);
    for (let length = 3; length < input.length; length++) {
      const spans = [
        model([ask], [oslo]),
        tool('weather', { city: 'Oslo' }, 'rain'),
        model(input.slice(0, length), [reply('Wet.')]),
      ];
      const session = sessionOf(spans);
      expect([lines(session), gapKinds(session)], input.slice(0, length)).toEqual([ONE_CALL, ['value-cut']]);
    }
  });
  it.each([
    [{ 'mastra.span.type': 'tool_call', 'gen_ai.tool.call.result': '{"a":"[MaxDepth]"}' }],
    [{ 'anthropic.content.truncated': true }],
    [{ 'gen_ai.tool.call.result': '{"rows":[1,2' }],
  ])('flags %j', (attributes) => {
    const ran = tool('weather', {}, 'rain');
    expect(gapKinds(sessionOf([{ ...ran, attributes: { ...ran.attributes, ...attributes } }]))).toEqual(['value-cut']);
  });
});

describe('streaming corrupts a call', () => {
  const generation = (messages, output) =>
    span({
      'session.id': 's',
      'langfuse.observation.type': 'generation',
      'langfuse.observation.input': JSON.stringify({ messages }),
      'langfuse.observation.output': typeof output === 'string' ? output : JSON.stringify(output),
    });
  const clock = call('clock', { zone: 'CET' }, 'c2');
  const fused = { tool_calls: [{ function: { name: 'clock', arguments: '{"city":"Oslo"}{"zone":"CET"}' } }] };
  const BOTH = [
    'user: Weather?',
    'call weather: {"city":"Oslo"}',
    'call clock: {"zone":"CET"}',
    'result weather: rain',
    'result clock: sun',
  ];

  it('parts fused calls by the next input', () => {
    const history = [ask, oslo, clock, rain, sun];
    const spans = [
      generation([ask], fused),
      generation(history, 'Wet.'),
      generation([...history, reply('Wet.'), user('Ok')], 'Bye'),
    ];
    expect(story(spans)).toEqual([...BOTH, 'reply: Wet.', 'user: Ok', 'reply: Bye']);
  });
  it('parts fused calls by their tool spans', () => {
    const spans = [
      generation([ask], fused),
      tool('weather', { city: 'Oslo' }, 'rain'),
      tool('clock', { zone: 'CET' }, 'sun'),
    ];
    expect(story(spans)).toEqual(BOTH);
  });
  it.each([['c1'], [undefined]])('restores empty arguments when the id is %s', (id) => {
    const history = [ask, call('weather', { city: 'Oslo' }, id), result('rain', id)];
    const first = model([ask], [call('weather', {}, id)]);
    expect(story([first, tool('weather', { city: 'Oslo' }, 'rain')])).toEqual(ONE_CALL.slice(0, 3));
    const later = [model(history, [reply('Wet.')]), model([...history, reply('Wet.'), user('Ok')], [])];
    expect(story([first, ...later])).toEqual([...ONE_CALL, 'user: Ok']);
  });
});

describe('order of arrival is free', () => {
  const bare = (parent) => span({ ...LLM, ...flat(0, 'user', 'a'), 'output.value': 'b' }, { parent });
  it('moves a trace to its session when the id comes late', () => {
    const root = span({ 'session.id': 'late' });
    const child = bare(root);
    expect(sessionOf([child]).id).toBe(child.traceId);
    expect(sessionOf([child, root])).toMatchObject({ id: 'late', steps: sessionOf([child]).steps });
  });
  it('reads logs before their span, and when their batches swap', () => {
    const chat = span({ 'gen_ai.operation.name': 'chat' });
    const logs = [
      log(chat, 'gen_ai.system.message', { content: 'Be brief.' }),
      log(chat, 'gen_ai.user.message', { content: 'a' }),
      log(chat, 'gen_ai.assistant.message', { content: 'b' }),
      log(chat, 'gen_ai.user.message', { content: 'c' }),
      log(chat, 'gen_ai.choice', { message: { content: 'd' } }),
    ];
    const expected = ['system: Be brief.', 'user: a', 'reply: b', 'user: c', 'reply: d'];
    expect(story([], logs)).toEqual(expected);
    expect(story([chat], [...logs.slice(2), ...logs.slice(0, 2)])).toEqual(expected);
    expect(buildSessions({ spans: [], logs: [log(chat, '', 'listening on 8080')] })).toEqual([]);
  });
});

it('reads dialects that mix on one span and in one trace', () => {
  const root = agent('shop');
  const mixed = span(
    {
      'langfuse.observation.type': 'generation',
      'langfuse.observation.input': 'Weather?',
      'gen_ai.output.messages': JSON.stringify([oslo]),
    },
    { parent: root },
  );
  const ran = span(
    { 'openinference.span.kind': 'TOOL', 'input.value': '{"city":"Oslo"}', 'output.value': 'rain' },
    { parent: root, name: 'weather' },
  );
  const last = span(
    {
      'ai.operationId': 'ai.streamText.doStream',
      'ai.prompt.messages': JSON.stringify([ask, oslo, rain]),
      'ai.response.text': 'Wet.',
    },
    { parent: root },
  );
  expect(story([root, mixed, ran, last])).toEqual(ONE_CALL);
});
