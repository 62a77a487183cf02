import { describe, expect, it } from 'vitest';
import { call, close, event, lines, model, reply, result, sessionOf, span, story, system, tool, user } from './spans';

import { ask, ONE_CALL, oslo, rain, rome, sun, TWO_CALLS } from './weather';

/** One model call for each assistant message, each in its own trace, with the history that `keep` leaves. */
function turns(messages, keep = (history) => history) {
  return messages.flatMap((message, at) =>
    message.role === 'assistant' ? model(keep(messages.slice(0, at)), [message], { trace: `b${at}` }) : [],
  );
}
const REPLAYS = {
  'replayed whole': undefined,
  'trimmed to a window': (history) => history.slice(-3),
  'not replayed': (history) => history.slice(-1),
};

describe('tool spans are optional', () => {
  it('reads a call from model spans alone', () => {
    expect(story([model([ask], [oslo]), model([ask, oslo, rain], [reply('Wet.')])])).toEqual(ONE_CALL);
  });
  it('reads a call from its span alone', () => {
    const spans = [model([ask], []), tool('weather', { city: 'Oslo' }, 'rain'), model([ask], [reply('Wet.')])];
    expect(story(spans)).toEqual(ONE_CALL);
  });
  it('places a tool that the application ran after the question', () => {
    expect(story([tool('weather', { city: 'Oslo' }, 'rain'), model([ask], [reply('Wet.')])])).toEqual(ONE_CALL);
  });
});

describe('a trace is not a turn', () => {
  it('joins a turn that spans three traces', () => {
    const spans = [
      model([ask], [oslo], { trace: '1' }),
      tool('weather', { city: 'Oslo' }, 'rain', { trace: '2' }),
      model([ask, oslo, rain], [reply('Wet.')], { trace: '3' }),
    ];
    expect(story(spans)).toEqual(ONE_CALL);
  });
  it('recovers a lost trace from the next one', () => {
    const [first, , last] = turns([ask, oslo, rain, reply('Wet.'), user('Thanks'), reply('Bye')]);
    expect(story([first, last])).toEqual([...ONE_CALL, 'user: Thanks', 'reply: Bye']);
  });
});

describe('one call shows up many times', () => {
  it('merges doubled model spans, and an MCP client and server under a tool', () => {
    const first = model([ask], [oslo]);
    const inner = model([ask], [oslo], { parent: first });
    const outer = tool('weather', { city: 'Oslo' }, 'rain');
    const client = span({ 'mcp.method.name': 'tools/call' }, { name: 'tools/call weather', parent: outer });
    const server = span({ 'mcp.method.name': 'tools/call' }, { name: 'tools/call weather', parent: client });
    const session = sessionOf([first, inner, outer, client, server, model([ask, oslo, rain], [reply('Wet.')])]);
    expect(lines(session)).toEqual(ONE_CALL);
    expect(session.steps.filter(({ kind }) => kind === 'model_call')).toHaveLength(2);
  });
  it('merges a tool that is also traced in its connection', () => {
    const first = model([ask], [oslo]);
    const outer = tool('weather', { city: 'Oslo' }, 'rain');
    const echo = tool('weather', { city: 'Oslo' }, 'rain', { trace: 'c' });
    expect(story([first, close(outer), echo, model([ask, oslo, rain], [reply('Wet.')])])).toEqual(ONE_CALL);
  });
  it('counts the question once when a model call is retried', () => {
    const failed = model([ask], undefined, { statusCode: 2, trace: '1' });
    const session = sessionOf([failed, model([ask], [reply('Wet.')], { trace: '2' })]);
    expect([lines(session), session.gaps]).toEqual([['user: Weather?', 'reply: Wet.'], []]);
  });
  it('counts the question once when a router reads it first', () => {
    const spans = [
      model([system('Route.'), ask], [reply('forecast')]),
      model([system('Answer.'), ask], [reply('Wet.')]),
    ];
    expect(story(spans).filter((line) => line.startsWith('user'))).toHaveLength(1);
  });
  it('knows a question that was sent in a template and replayed bare', () => {
    const spans = [
      model([user('Context: none. Question: Weather?')], [reply('Wet.')]),
      model([ask, reply('Wet.\n'), user('Thanks')], [reply('Bye')]),
    ];
    expect(story(spans)).toEqual([
      'user: Context: none. Question: Weather?',
      'reply: Wet.',
      'user: Thanks',
      'reply: Bye',
    ]);
  });
  it('keeps a failed attempt apart from the retry that the model read', () => {
    const spans = [
      model([ask], [oslo]),
      tool('weather', { city: 'Oslo' }, undefined, { statusCode: 2, statusMessage: 'busy' }),
      tool('weather', { city: 'Oslo' }, 'rain'),
      model([ask, oslo, rain], [reply('Wet.')]),
    ];
    expect(story(spans).filter((line) => /^(error|result)/.test(line))).toEqual([
      'error weather: busy',
      'result weather: rain',
    ]);
  });
});

describe('call ids are missing or repeat', () => {
  it('pairs parallel calls whose tools end in any order', () => {
    const first = model([ask], [oslo, rome]);
    const [slow, fast] = [tool('weather', { city: 'Oslo' }, 'rain'), tool('weather', { city: 'Rome' }, 'sun')];
    const session = sessionOf([first, close(slow), fast]);
    expect(lines(session)).toEqual([...TWO_CALLS, 'result weather: sun', 'result weather: rain']);
    expect(session.steps.slice(-2).map(({ callId }) => callId)).toEqual(['c2', 'c1']);
  });
  it('pairs results that come back in another order', () => {
    const { steps } = sessionOf([model([ask], [oslo, rome]), model([ask, oslo, rome, sun, rain], [])]);
    const answers = steps.filter(({ kind }) => kind === 'tool_result');
    expect(answers.map(({ callStep, text }) => [steps.find(({ id }) => id === callStep).text, text])).toEqual([
      ['{"city":"Rome"}', 'sun'],
      ['{"city":"Oslo"}', 'rain'],
    ]);
  });
  describe.each(Object.entries(REPLAYS))('with history %s', (_, keep) => {
    it.each([['c1'], [undefined]])('keeps calls apart whose id is %s', (id) => {
      const [a, b] = [call('weather', { city: 'Oslo' }, id), call('weather', { city: 'Rome' }, id)];
      const messages = [
        ask,
        a,
        result('rain', id),
        b,
        result('sun', id),
        a,
        result('snow', id),
        a,
        result('snow', id),
        reply('Mixed.'),
      ];
      expect(story(turns(messages, keep))).toEqual([
        'user: Weather?',
        ...[
          'call weather: {"city":"Oslo"}',
          'result weather: rain',
          'call weather: {"city":"Rome"}',
          'result weather: sun',
        ],
        ...[
          'call weather: {"city":"Oslo"}',
          'result weather: snow',
          'call weather: {"city":"Oslo"}',
          'result weather: snow',
        ],
        'reply: Mixed.',
      ]);
    });
    it('keeps a message that was truly said again', () => {
      const messages = Array.from({ length: 4 }, () => [user('yes'), reply('Go on?')]).flat();
      expect(story(turns(messages, keep))).toEqual(
        Array.from({ length: 4 }, () => ['user: yes', 'reply: Go on?']).flat(),
      );
    });
  });
  it('gives a span to the later of two equal calls when the earlier has none', () => {
    const again = call('weather', { city: 'Oslo' }, 'c2');
    const spans = [
      model([ask], [oslo]),
      model([ask, oslo, rain], [again]),
      tool('weather', { city: 'Oslo' }, 'hail', { statusCode: 2 }),
    ];
    expect(story(spans).slice(2)).toEqual([
      'result weather: rain',
      'call weather: {"city":"Oslo"}',
      'error weather: hail',
    ]);
  });
  it('joins a span that records other arguments, or runs on another clock', () => {
    const [first, ran] = [model([ask], [oslo]), tool('weather', { city: 'Oslo', units: 'C' }, 'rain')];
    const last = model([ask, oslo, rain], [reply('Wet.')]);
    expect(story([first, ran, last])).toEqual(ONE_CALL);
    expect(story([first, tool('weather', '{"city": "Oslo"}', 'rain', { start: 5, end: 9 }), last])).toEqual(ONE_CALL);
  });
});

describe('history is not always replayed', () => {
  it('keeps the system prompt in force, and earlier results as sources', () => {
    const session = sessionOf([
      model([system('Be brief.'), ask], [oslo], { trace: '1' }),
      model([rain], [reply('Wet.')], { trace: '1' }),
      model([user('Sure?')], [reply('Yes, rain.')], { trace: '2' }),
    ]);
    expect(lines(session)).toEqual(['system: Be brief.', ...ONE_CALL, 'user: Sure?', 'reply: Yes, rain.']);
    expect(session.steps.at(-2).systemStep).toBe(session.steps[0].id);
  });
  it('keeps a result that later history blanks out', () => {
    const later = model([ask, oslo, result('[cleared]', 'c1'), reply('Wet.'), user('Ok')], []);
    expect(story([...turns([ask, oslo, rain, reply('Wet.')]), { ...later, start: Date.now() * 2 }])).toEqual([
      ...ONE_CALL,
      'user: Ok',
    ]);
  });
});

describe('failures hide', () => {
  it('finds one by its text alone', () => {
    expect(story([model([ask, oslo, result('TimeoutError: no answer', 'c1')], [])])[2]).toBe(
      'error weather: TimeoutError: no answer',
    );
  });
  it('finds one by its span when the text is bland', () => {
    const failed = { statusCode: 2, events: [event('exception', { 'exception.message': 'db-7 is down' })] };
    const spans = [model([ask], [oslo]), tool('weather', { city: 'Oslo' }, undefined, failed)];
    expect(story(spans)[2]).toBe('error weather: db-7 is down');
    expect(story([...spans, model([ask, oslo, result('Try later', 'c1')], [])])[2]).toBe('error weather: Try later');
  });
});
