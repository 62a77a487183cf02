import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { readFields } from '@/lib/lineage/fields';

const fieldsOf = (text, extra = {}) => readFields({ kind: 'tool_result', text, failed: false, ...extra }, 0);
const read = (text, extra) => Object.fromEntries(fieldsOf(text, extra).map(({ path, text }) => [path, text]));

describe('formats', () => {
  test.each([
    [
      'big integers',
      '{"id":12345678901234567890,"a/b":[1.50,null]}',
      { '/id': '12345678901234567890', '/a~1b/0': '1.50', '/a~1b/1': 'null' },
    ],
    ['nested JSON', JSON.stringify({ body: JSON.stringify({ to: 'é\n' }) }), { '/body/to': 'é\n' }],
    ['JSON in a JSON string', JSON.stringify('{"a":1}'), { '/a': '1' }],
    ['cut JSON', '{"a":1,"b":{"c":"unfini', { '/a': '1', '/b/c': 'unfini' }],
    ['JSON Lines', '{"a":1}\r\n{"a":2}\r\n', { '/0/a': '1', '/1/a': '2' }],
    ['a byte order mark', '\ufeff{"a":1}', { '/a': '1' }],
    [
      'keys that hold data',
      '{"dana@example.com":{"n":1}}',
      { '/dana@example.com#': 'dana@example.com', '/dana@example.com/n': '1' },
    ],
    ['YAML', "- id: 007\r\n  note: 'it''s\r\n    late'\r\n", { '/0/id': '007', '/0/note': "it's late" }],
    [
      'Python',
      "{'a': Decimal('1.50'), 'b': datetime.date(2024, 3, 9), 'c': (None, Row(x='it\\'s'))}",
      { '/a': '1.50', '/b': '2024-03-09', '/c/0': 'None', '/c/1/x': "it's" },
    ],
    ['an empty object', '{}', {}],
  ])('%s', (_, text, expected) => expect(read(text)).toEqual(expected));

  test.each([
    'Error: no such order',
    '[draft] Hello',
    '[1] See the note',
    '{"a":1} and more',
    'a: 1\nb: 2 # hidden',
    'Note: this\nis prose',
  ])('%j stays plain text', (text) => expect(read(text)).toEqual({ '': text }));

  test('nesting past the limit loses no text', () => {
    expect(fieldsOf(`${'['.repeat(100_000)}"deep"`).at(-1).text).toContain('"deep"');
  });

  test('a tool description includes its parameters', () => {
    const parameters = { type: 'object', properties: { type: { type: 'string', description: 'The kind.' } } };
    expect(
      read('', { kind: 'tool_description', definition: { name: 't', description: 'Finds.', parameters } }),
    ).toEqual({
      '/description': 'Finds.',
      '/parameters/properties/type/description': 'The kind.',
    });
  });
});

describe('properties', () => {
  const options = { seed: 7, numRuns: 300 };
  const text = fc.string({ unit: 'grapheme' }).map((value) => `x${value}`);
  const key = fc.stringMatching(/^[a-z][a-z~/]{0,5}$/);
  const { record } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 3 }, text, fc.integer(), fc.array(tie('value'), { maxLength: 3 }), tie('record')),
    record: fc.dictionary(key, tie('value'), { maxKeys: 4 }),
  }));
  const leaves = (value, path = '') =>
    typeof value === 'object'
      ? Object.entries(value).flatMap(([name, child]) =>
          leaves(child, `${path}/${name.replaceAll('~', '~0').replaceAll('/', '~1')}`),
        )
      : [[path, String(value)]];
  const repr = (value) => {
    if (typeof value === 'string') return `'${value.replace(/['\\]/g, '\\$&')}'`;
    if (Array.isArray(value)) return `[${value.map(repr).join(', ')}]`;
    return typeof value === 'number'
      ? String(value)
      : `{${Object.entries(value)
          .map(([name, child]) => `${repr(name)}: ${repr(child)}`)
          .join(', ')}}`;
  };

  test.each([
    ['JSON', (value) => JSON.stringify(value, null, 1)],
    ['Python', repr],
    ['YAML', (value) => stringify(value)],
  ])('%s gives back every leaf under its pointer', async (_, write) => {
    const property = fc.property(record, (rest) => {
      const value = { first: 1, second: 2, rest };
      expect(fieldsOf(write(value)).map(({ path, text }) => [path, text])).toEqual(leaves(value));
    });
    await fc.assert(property, options);
  });

  test('JSON cut anywhere keeps the leaves before the cut', async () => {
    const property = fc.property(record, fc.nat(), (rest, cut) => {
      const value = { first: 1, rest };
      const json = JSON.stringify(value);
      const found = fieldsOf(json.slice(0, 11 + (cut % (json.length - 10)))).map(({ path, text }) => [path, text]);
      expect(found[0]).toEqual(['/first', '1']);
      expect(found.slice(0, -1)).toEqual(leaves(value).slice(0, found.length - 1));
    });
    await fc.assert(property, options);
  });

  test('no word of any text is lost', async () => {
    const piece = fc.constantFrom(...'{}[]()",:\'\\#&*!|>-= \n', ': ', '- ', 'a', '1', 'Row(');
    const property = fc.property(fc.array(piece), fc.array(piece), (before, after) => {
      const fields = fieldsOf(`${before.join('')} "a needle 123" ${after.join('')}`);
      expect(fields.some(({ text }) => text.includes('needle'))).toBe(true);
    });
    await fc.assert(property, { seed: 7, numRuns: 3000 });
  });
});
