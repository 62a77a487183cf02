import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { groupBy } from '@/lib/collections';
import { parseJson } from '@/lib/dialects/reading/json';
import { buildSessions } from '@/lib/session/build';
import { extractTrace } from '@/lib/session/extract';
import { foldSession } from '@/lib/session/fold';
import { CAPTURES, loadCapture } from '../dialects/captures';
import { call, lines, model, reply, result, sessionOf, span, story, tool, user } from './spans';

const seed = 20_240_301;
const captures = CAPTURES.map(loadCapture);
const shuffled = (items) => fc.shuffledSubarray(items, { minLength: items.length });

it('gives the same session for any order, batching and repetition', async () => {
  const arrivals = fc.constantFrom(...captures).chain((capture) => {
    // Log records that share a span and a timestamp have no order but the one that they were sent in.
    const logRuns = [...groupBy(capture.logs, ({ spanId, time }) => `${spanId} ${time}`).values()];
    const batches = [
      ...capture.spans.map((one) => ({ spans: [one], logs: [] })),
      ...logRuns.map((logs) => ({ spans: [], logs })),
    ];
    return fc.tuple(
      fc.constant(capture),
      fc.subarray(batches).chain((again) => shuffled([...batches, ...structuredClone(again)])),
    );
  });
  await fc.assert(
    fc.property(arrivals, ([capture, batches]) => {
      const traces = groupBy(batches, ({ spans, logs }) => (spans[0] ?? logs[0]).traceId);
      const extracts = [...traces.values()].flatMap((parts) =>
        extractTrace({ spans: parts.flatMap(({ spans }) => spans), logs: parts.flatMap(({ logs }) => logs) }),
      );
      const stored = groupBy(JSON.parse(JSON.stringify(extracts)), ({ sessionId }) => sessionId);
      expect([...stored.values()].map(foldSession)).toEqual(buildSessions(capture));
    }),
    { seed, numRuns: 200 },
  );
});

it('rebuilds any conversation, however history is replayed and whichever tools have spans', async () => {
  const word = fc.constantFrom('a', 'b');
  const execution = fc.record({ name: word, n: word, returned: word, hasSpan: fc.boolean() });
  const turn = fc.record({
    asked: word,
    rounds: fc.array(fc.array(execution, { minLength: 1, maxLength: 3 }), { maxLength: 2 }),
    said: word,
  });
  const ids = fc.constantFrom('unique', 'by position', 'none');
  const replay = fc.constantFrom('whole', 'last two turns', 'no earlier tools', 'only new');
  await fc.assert(
    fc.property(fc.array(turn, { minLength: 1, maxLength: 5 }), ids, replay, (conversation, idStyle, replayed) => {
      const [spans, expected, past] = [[], [], []];
      conversation.forEach(({ asked, rounds, said }, at) => {
        const trace = `c${at}`;
        const current = [user(asked)];
        let seen = 0;
        const callModel = (output) => {
          const earlier = {
            whole: past,
            'last two turns': past.slice(-2),
            'no earlier tools': past.map((old) => [old[0], old.at(-1)]),
          }[replayed];
          spans.push(model(earlier ? [...earlier.flat(), ...current] : current.slice(seen), output, { trace }));
          seen = current.push(...output);
        };
        expected.push(`user: ${asked}`);
        for (const round of rounds) {
          const id = (position) => ({ unique: `${spans.length}.${position}`, 'by position': `c${position}` })[idStyle];
          const made = round.map((one, position) => ({ ...one, id: id(position) }));
          callModel(made.map(({ name, n, id }) => call(name, { n }, id)));
          for (const { name, n, returned, hasSpan } of made)
            if (hasSpan) spans.push(tool(name, { n }, returned, { trace }));
          current.push(...made.map(({ returned, id }) => result(returned, id)));
          expected.push(
            ...made.map(({ name, n }) => `call ${name}: {"n":"${n}"}`),
            ...made.map(({ name, returned }) => `result ${name}: ${returned}`),
          );
        }
        callModel([reply(said)]);
        expected.push(`reply: ${said}`);
        past.push(current);
      });
      const session = sessionOf(spans);
      expect([lines(session), session.gaps]).toEqual([expected, []]);
    }),
    { seed, numRuns: 600 },
  );
});

describe('hostile input', () => {
  const KEYS = [
    'role',
    'type',
    'content',
    'parts',
    'text',
    'name',
    'id',
    'tool_calls',
    'function',
    'arguments',
    'output',
    'messages',
    'kwargs',
    'lc',
    'args',
    'tools',
    '__proto__',
    'toString',
    'constructor',
  ];
  const WORDS = [
    'user',
    'assistant',
    'tool',
    'text',
    'tool_call',
    'tool_result',
    'reasoning',
    'constructor',
    '__proto__',
    '',
    '\0',
    '\ud800',
    '{"',
    '[[',
  ];
  const odd = fc.jsonValue({ maxDepth: 1 });
  const shape = fc.anything({
    key: fc.constantFrom(...KEYS),
    values: [fc.constantFrom(...WORDS, null, true, -1), odd],
    maxDepth: 4,
  });
  const change = fc.tuple(fc.nat(), fc.nat(), shape, fc.constantFrom('value', 'json', 'cut', 'inside', 'key'));

  function replaceInside(value, pick, replacement) {
    const keys = typeof value === 'object' && value !== null ? Object.keys(value) : [];
    if (keys.length === 0 || pick % 7 === 0) return replacement;
    const key = keys[pick % keys.length];
    return Object.assign(Array.isArray(value) ? [] : {}, value, {
      [key]: replaceInside(value[key], pick >> 2, replacement),
    });
  }

  it('never throws, and gives well-formed steps', async () => {
    await fc.assert(
      fc.property(
        fc.constantFrom(...captures),
        fc.array(change, { minLength: 10, maxLength: 30 }),
        (capture, changes) => {
          const telemetry = structuredClone(capture);
          const records = [...telemetry.spans, ...telemetry.spans.flatMap(({ events }) => events), ...telemetry.logs];
          for (const [which, pick, value, how] of changes) {
            const record = records[which % records.length];
            const keys = Object.keys(record.attributes);
            const key = keys[pick % keys.length] ?? 'empty';
            const old = record.attributes[key];
            if (record.body) record.body = replaceInside(record.body, pick, value);
            if (how === 'key') record.attributes[key.replace(/\d+\..*/, `${'9'.repeat(pick % 40)}.__proto__`)] = value;
            else if (how === 'inside')
              record.attributes[key] = JSON.stringify(replaceInside(parseJson(old).value, which, value));
            else
              record.attributes[key] = {
                value,
                json: JSON.stringify(value),
                cut: JSON.stringify(old)?.slice(0, pick % 300),
              }[how];
          }
          for (const { id, steps } of buildSessions(telemetry)) {
            const texts = steps.flatMap((step) =>
              ['text', 'tool'].filter((key) => key in step).map((key) => step[key]),
            );
            expect([id, ...texts].filter((text) => typeof text !== 'string')).toEqual([]);
            const seen = new Set();
            for (const step of steps) {
              expect(seen.has(step.id) || (step.kind === 'tool_result' && !seen.has(step.callStep))).toBe(false);
              seen.add(step.id);
            }
          }
          expect(Object.keys(Object.prototype)).toEqual([]);
        },
      ),
      { seed, numRuns: 300 },
    );
  });

  it('salvages a list cut anywhere, keeping the items before the cut', async () => {
    await fc.assert(
      fc.property(fc.array(fc.dictionary(fc.string(), fc.jsonValue()), { minLength: 1 }), fc.nat(), (items, pick) => {
        const text = JSON.stringify(items, null, pick % 2);
        const { value, cut } = parseJson(text.slice(0, Math.min(text.length - 1, 4 + (pick % text.length))));
        expect(cut).toBe(true);
        expect(value.length - 1).toBeLessThan(items.length);
        expect(Object.keys(value).length).toBeGreaterThan(0);
        expect(value.slice(0, -1).map(Object.keys)).toEqual(items.slice(0, value.length - 1).map(Object.keys));
      }),
      { seed, numRuns: 300 },
    );
  });

  it('keeps the digits of integers past 2^53', () => {
    const args = '{"account":12345678901234567891,"ids":[-9007199254740993],"note":"x 12345678901234567891"}';
    const input = JSON.stringify([user('a'), call('pay', 'ARGS', 'c'), result({ type: 'json', value: 'ARGS' }, 'c')]);
    expect(story([model(input.replaceAll('"ARGS"', args), [])]).slice(1)).toEqual([
      `call pay: ${args}`,
      `result pay: ${args}`,
    ]);
  });

  it('survives very deep nesting, whole or cut', () => {
    const deep = `${'{"a":['.repeat(20_000)}1${']}'.repeat(20_000)}`;
    const output = JSON.stringify([call('dig', 'DEEP', 'c')]).replace('"DEEP"', deep);
    const chat = model([user('a')], output);
    chat.attributes['gen_ai.tool.definitions'] = `[{"name":"dig","parameters":${deep}}]`;
    const session = sessionOf([chat, tool('dig', ` ${deep}`, deep.slice(0, 100_000))]);
    expect(lines(session).slice(0, 2)).toEqual(['user: a', `call dig: ${deep}`]);
    expect(JSON.parse(JSON.stringify(session)).steps).toHaveLength(5);
  });

  it('survives a very deep trace', () => {
    const spans = [span({ 'session.id': 's' })];
    while (spans.length < 20_000) spans.push(span({}, { parent: spans.at(-1) }));
    expect(sessionOf(spans.reverse())).toMatchObject({ id: 's', spanCount: 20_000 });
  });
});
