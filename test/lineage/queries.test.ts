import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createLineage } from '@/lib/lineage/lineage';
import { chat } from '@/lib/session/chat';
import { linked, placeOf, textOf } from './links';

const { session, lineage, sink, links } = linked(
  chat()
    .user('I am dana@example.com, and it would be a great help.')
    .tool('find_user', { email: 'dana@example.com' }, { id: 'U-7781' })
    .reply('Found you.')
    .user('And my parcel?')
    .tool('find_order', { user: 'U-7781', limit: 5 }, { parcel: 'PX-20931' })
    .tool('track', { parcel: 'PX-20931' }, { depot: 'Leeds North Depot', fee: 12.5 })
    .reply('Parcel PX-20931 is at Leeds North Depot, for $12.50. Glad to be a great help.'),
);

describe('trace', () => {
  const [field] = lineage.fieldsOf(sink);
  const trace = (text) => {
    const start = field.text.indexOf(text);
    return lineage
      .trace({ field, start, end: start + text.length })
      .sources.map((source) => [placeOf(source), textOf(source)]);
  };

  test('part of a value', () => expect(trace('eds Nor')).toEqual([['tool_result/depot', 'eds Nor']]));
  test('part of a reformatted value', () => expect(trace('.50')).toEqual([['tool_result/fee', '12.5']]));
  test('words that have no link', () => expect(trace('be a great help')).toEqual([['user', 'be a great help']]));
  test('words that have no source', () => expect(trace('Glad')).toEqual([]));
  test('a sentence, by how much each value covers', () =>
    expect(trace('Parcel PX-20931 is at Leeds North Depot, for $12.50.').map(([place]) => place)).toEqual([
      'tool_result/depot',
      'tool_result/parcel',
      'tool_result/fee',
    ]));
});

test('a chain runs through tools and turns to the user', () => {
  const chain = lineage.chainOf(links[1].sources[0]);
  expect(chain.map(({ text, field, sources }) => [field.step.tool, text, placeOf(sources[0])])).toEqual([
    ['track', 'PX-20931', 'tool_result/parcel'],
    ['find_order', 'U-7781', 'tool_result/id'],
    ['find_user', 'dana@example.com', 'user'],
  ]);
});

test('the uses of a field are its arguments and replies', () => {
  const result = session.steps.find(({ kind, tool }) => kind === 'tool_result' && tool === 'find_order');
  expect(lineage.usesOf(lineage.fieldsOf(result)[0]).map(({ field }) => field.step.kind)).toEqual([
    'tool_call',
    'reply',
  ]);
});

describe('properties', () => {
  const piece = fc.oneof(
    fc.constantFrom(
      ' ',
      ' ',
      ', ',
      '. ',
      '-',
      '/',
      '(',
      ')',
      '$',
      '%',
      '\n',
      '\u200b',
      '😀',
      'İ',
      '…',
      '½',
      '%E4%B8%AD',
      '\\u0041',
    ),
    fc.constantFrom(
      'AB-1234',
      'Pine Street',
      '12.50',
      '6 pm',
      '2019-03-09T06:30',
      'March 9th',
      'two',
      'the',
      '北京大学',
      '三百元',
    ),
    fc.constantFrom(
      'QUItMTIzNCBvaw==',
      '41422d31323334',
      'a@b.co',
      '⟦context:a⟧',
      'parcel depot window garden',
      '１２',
    ),
    fc.string({ unit: 'binary', maxLength: 3 }),
  );
  const text = fc.array(piece, { maxLength: 25, size: 'max' }).map((pieces) => pieces.join(''));
  const sessions = fc.tuple(text, text, text, text).map(([a, b, c, d]) =>
    chat()
      .system(`a: ${a}`)
      .context([{ name: 'a' }])
      .tool('t', { b, c }, { c, d })
      .reply(b + d)
      .user(d)
      .reply(a + c)
      .session(),
  );
  const isInside = ({ field, start, end }) => start >= 0 && start < end && end <= field.text.length;

  test('ranges lie in their fields, links never overlap, and sources come first', async () => {
    const property = fc.property(sessions, fc.nat(40), fc.nat(40), (session, start, length) => {
      const lineage = createLineage(session);
      for (const step of session.steps) {
        const links = lineage.linksOf(step);
        expect(links.every((link) => isInside(link) && link.text === textOf(link))).toBe(true);
        expect(links.every((link, at) => links[at - 1]?.field !== link.field || links[at - 1].end <= link.start)).toBe(
          true,
        );
        const traced = lineage.fieldsOf(step).map((field) => lineage.trace({ field, start, end: start + length }));
        for (const { field, sources } of [...links, ...traced]) {
          expect(sources.every((source) => isInside(source) && source.field.order < field.order)).toBe(true);
        }
      }
    });
    await fc.assert(property, { seed: 11, numRuns: 600 });
  });

  test('the order of the questions changes no answer', async () => {
    const property = fc.property(sessions, (session) => {
      const [forward, backward] = [createLineage(session), createLineage(session)];
      expect(session.steps.toReversed().map(backward.linksOf).reverse()).toEqual(session.steps.map(forward.linksOf));
    });
    await fc.assert(property, { seed: 11, numRuns: 50 });
  });

  test('a planted id is found at its offsets, whatever stands round it', async () => {
    const property = fc.property(text, text, fc.stringMatching(/^[A-Z]{3}-\d{6}$/), (before, other, id) => {
      const { links } = linked(
        chat()
          .tool('t', {}, { note: `${other} - ${id} - x` })
          .reply(`${before} zzz ${id} zzz`),
      );
      const link = links.find(({ text }) => text === id);
      expect([link.start, textOf(link.sources[0])]).toEqual([before.length + 5, id]);
    });
    await fc.assert(property, { seed: 11, numRuns: 300 });
  });
});
