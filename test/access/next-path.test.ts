import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { loginPath, nextPath } from '@/lib/access/next-path';

test('a link keeps its query through sign-in', () => {
  const link = '/p/default/tools/tool?agent=%E5%AE%A2%E6%9C%8D&tool=a%2Fb';
  expect(nextPath(new URL(loginPath(`${link}&_rsc=1`), 'http://x').searchParams.get('next'))).toBe(link);
});

test('no link leads anywhere but to a project or an invitation', async () => {
  const pieces = fc.constantFrom(
    '/',
    '/p/x',
    '\\',
    '..',
    '%2e%2e',
    '.',
    '\t',
    '\n',
    '@',
    'https:',
    'a.example',
    '?',
    '#',
    '/invite?',
  );
  const links = fc
    .tuple(fc.constantFrom('', '/p/x/'), fc.array(pieces, { maxLength: 10 }))
    .map((parts) => parts.flat().join(''));
  await fc.assert(
    fc.property(links, (link) => {
      expect(new URL(nextPath(link), 'https://own.example').href).toMatch(/^https:\/\/own\.example\/(?:$|p\/|invite)/);
    }),
    { seed: 8, numRuns: 3000 },
  );
});
