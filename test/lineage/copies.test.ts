import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { findCopies } from '@/lib/lineage/copies';
import { decodedViews } from '@/lib/lineage/decode';

const copiesIn = (text, values) =>
  findCopies(values)(text).map(({ start, end, value, match }) => [text.slice(start, end), value, match]);
const encoders = {
  base64: (text) => Buffer.from(text).toString('base64'),
  base64url: (text) => Buffer.from(text).toString('base64url'),
  'wrapped base64': (text) =>
    Buffer.from(text)
      .toString('base64')
      .replace(/.{64}(?=.)/g, '$&\r\n'),
  hex: (text) => Buffer.from(text).toString('hex'),
  'spaced hex': (text) =>
    Buffer.from(text)
      .toString('hex')
      .replace(/..(?=.)/g, '$& '),
  percent: (text) => Buffer.from(text).toString('hex').replace(/../g, '%$&'),
  unicode: (text) => text.replace(/[\s\S]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`),
};

test('copies survive case, width, spacing and separators', () => {
  expect(
    copiesIn('kt-9032-omega, ＫＴ９０３２ＯＭＥＧＡ, K.T.9.0.3.2.O.M.E.G.A or +1 555 0100', [
      'KT-9032-OMEGA',
      '+15550100',
    ]),
  ).toEqual([
    ['kt-9032-omega', 0, 'exact'],
    ['ＫＴ９０３２ＯＭＥＧＡ', 0, 'reformatted'],
    ['K.T.9.0.3.2.O.M.E.G.A', 0, 'reformatted'],
    ['+1 555 0100', 1, 'exact'],
  ]);
});

test('a short value is a copy only as a word of its own', () => {
  expect(copiesIn('golden gold 44710 4471', ['gold', '4471', '--'])).toEqual([
    ['gold', 0, 'exact'],
    ['4471', 1, 'exact'],
  ]);
});

test('ids and ordinary words decode to nothing', () => {
  expect(decodedViews('getStockPrice 9f3a1c07d2b4e865 /srv/App/QuoteClient 100% 4111111111111111 C:\\users')).toEqual(
    [],
  );
});

test.each(Object.entries(encoders))('%s is decoded, and a copy in it is located', async (_, encode) => {
  const filler = fc.string({ unit: fc.constantFrom(...'abc xyz?>é北😀'), maxLength: 60, size: 'max' });
  const property = fc.property(filler, filler, (before, after) => {
    const plain = `the ${before} KT-9032-OMEGA ${after}`;
    const text = `see: ${encode(plain)} !`;
    expect(decodedViews(text).map((view) => [view.text, view.start, view.end])).toEqual([[plain, 5, text.length - 2]]);
    const [copy] = findCopies(['KT-9032-OMEGA'])(text);
    expect(copy.match).toBe('decoded');
    expect(Math.abs(copy.start - 5 - encode(`the ${before} `).length)).toBeLessThanOrEqual(4);
    expect(Math.abs(copy.end - 5 - encode(`the ${before} KT-9032-OMEGA`).length)).toBeLessThanOrEqual(4);
  });
  await fc.assert(property, { seed: 3, numRuns: 100 });
});
