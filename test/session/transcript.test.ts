import { describe, expect, it } from 'vitest';
import { chat } from '@/lib/session/chat';
import { sessionFromTranscript, transcriptSchema } from '@/lib/session/transcript';
import { transcriptToTelemetry } from '@/lib/session/transcript-spans';
import { lines, sessionOf } from './spans';

const say = (role, content) => ({ role, content });
const calls = (...names) => ({
  role: 'assistant',
  content: null,
  tool_calls: names.map((name) => ({ id: 'same', type: 'function', function: { name, arguments: '{"n": 1}' } })),
});
const answer = (content) => ({ role: 'tool', tool_call_id: 'same', content });

const transcript = {
  id: 't-1',
  time: '2024-03-01T09:00:00',
  tools: [{ type: 'function', function: { name: 'add', description: 'Adds.', parameters: { type: 'object' } } }],
  messages: [
    say('developer', 'Be brief.'),
    say('assistant', 'Hello'),
    ...[1, 2].flatMap(() => [
      say('user', 'yes'),
      calls('add', 'log'),
      answer('2'),
      answer('Error: full'),
      say('assistant', '[1]'),
    ]),
    say('user', [
      { type: 'text', text: 'one' },
      { type: 'image_url', image_url: {} },
      { type: 'text', text: 'two' },
    ]),
  ],
};

describe('a transcript', () => {
  const session = sessionFromTranscript(transcriptSchema.parse(transcript));

  it('keeps every message, repeats included', () => {
    const round = [
      'user: yes',
      'call add: {"n": 1}',
      'call log: {"n": 1}',
      'result add: 2',
      'error log: Error: full',
      'reply: [1]',
    ];
    expect(lines(session)).toEqual(['system: Be brief.', 'reply: Hello', ...round, ...round, 'user: one\ntwo']);
    expect(session).toMatchObject({ id: 't-1', start: Date.UTC(2024, 2, 1, 9), gaps: [] });
  });

  it('offers its tools to every model call', () => {
    const offers = session.steps.filter(({ kind }) => kind === 'model_call').map(({ toolSteps }) => toolSteps);
    expect(offers).toEqual(Array(5).fill([session.steps.find(({ kind }) => kind === 'tool_description').id]));
  });

  it('reads back the same from its spans, imported twice', () => {
    expect(
      sessionOf([transcript, transcript].flatMap((copy) => transcriptToTelemetry(copy).spans.toReversed())),
    ).toEqual(session);
  });

  it('becomes spans that hold each message once', () => {
    expect(JSON.stringify(transcriptToTelemetry(transcript)).split('Hello')).toHaveLength(2);
  });

  it('keeps a result that has no call', () => {
    expect(lines(sessionFromTranscript({ id: 'x', messages: [answer('2')] }))).toEqual([
      'call unknown: ',
      'result unknown: 2',
    ]);
  });

  it.each([[{ messages: [] }], [{ id: 'x', messages: [{ content: 'a' }] }], [{ id: 'x', time: 'soon', messages: [] }]])(
    'refuses %j',
    (bad) => {
      expect(transcriptSchema.safeParse(bad).success).toBe(false);
    },
  );
});

it('lets two examples share an opening', () => {
  const opening = chat().user('a');
  expect(lines(opening.toolFails('add', 'no').session())).toEqual(['user: a', 'call add: {}', 'error add: no']);
  expect(lines(opening.reply('b').session())).toEqual(['user: a', 'reply: b']);
});
