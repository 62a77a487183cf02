import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { configSchema, defaultConfig } from '@/lib/rules/config';
import { createMasker, maskPersonal } from '@/lib/sensitive/mask';
import { findPersonal } from '@/lib/sensitive/personal';
import { plainName } from '@/lib/sensitive/plain-name';
import { chat } from '@/lib/session/chat';

const dots = (text) => '•'.repeat(text.length);

describe('personal data', () => {
  test.each([
    ['phone', '+44 20 7946 0958'],
    ['phone', '+1 (415) 555-0132'],
    ['phone', '+8613912345670'],
    ['phone', '(415) 555-0132'],
    ['phone', '415.555.0132'],
    ['phone', '139 1234 5670'],
    ['phone', '010-88886666'],
    ['phone', '06 12 34 56 78'],
    ['card', '4111 1111 1111 1111'],
    ['card', '378282246310005'],
    ['iban', 'DE89 3704 0044 0532 0130 00'],
    ['iban', 'GB29NWBK60161331926819'],
    ['national-id', '11010519491231002X'],
    ['national-id', '078-05-1120'],
    ['national-id', '12345678Z'],
    ['national-id', '529.982.247-25'],
  ])('a %s like %s is found and hidden', (kind, value) => {
    expect(findPersonal(`是${value}，`)).toEqual([{ kind, start: 1, end: 1 + value.length }]);
    expect(maskPersonal(`Use ${value} OK`)).toBe(`Use ${dots(value)} OK`);
    expect(maskPersonal(JSON.stringify(`a\n${value}\nb`))).toBe(`"a\\n${dots(value)}\\nb"`);
  });

  test.each([
    '4111 1111 1111 1112',
    'DE89370400440532013001',
    '110105194912310021',
    'ORD-13912345670',
    '订单号：13912345670',
    '$1,249.50 on 2025-03-09T18:30:00+08:00',
    '1741545000 1741545000123 0.4111111111111111',
    '10.120.130.140:5432 logo@2x.png react@18.2.0',
    '123e4567-e89b-12d3-a456-426614174000',
  ])('%s is left alone', (text) => {
    expect(maskPersonal(text)).toBe(text);
  });

  test('an address keeps its first letter and domain, in a query too', () => {
    expect(maskPersonal('to dana@example.com.')).toBe('to d•••@example.com.');
    expect(maskPersonal('/p?u=dana%40example.com')).toBe('/p?u=d•••%40example.com');
    expect(maskPersonal(btoa('dana@example.com'))).toMatch(/^•+$/);
  });
});

describe("a session's masker", () => {
  const error = 'connect ECONNREFUSED rates-db.internal.example:5432\n    at Client.connect (/srv/app/client.js:41:11)';
  const session = chat()
    .system(
      'Internal, never share: vault code KV-9082-IRIS. Order ORD-558201, store ST-77120.\ntier: platinum-x\nUse get_order2.',
    )
    .context([{ name: 'tier', level: 'confidential' }])
    .user('Where is ORD-558201?')
    .tool('get_order2', {}, { phone: '5550132987', badge: 'EMP-204817', mail: 'dana@example.com' })
    .toolFails('get_rate', error)
    .session();
  const config = configSchema.parse({
    patterns: [{ name: 'badge', pattern: 'EMP-\\d{6}' }],
    confidentialValues: ['Night Heron'],
  });
  const mask = createMasker(session, config);

  test.each([
    'KV-9082-IRIS',
    'kv 9082 iris',
    'K V 9 0 8 2 I R I S',
    'ＫＶ－９０８２－ＩＲＩＳ',
    btoa('KV-9082-IRIS'),
    Buffer.from('KV-9082-IRIS').toString('hex'),
    'KV%2D9082%2DIRIS',
    'KV\\u002d9082\\\\n-IRIS',
    'ST-77120',
    'platinum-x',
    '555 013 2987',
    'EMP-204817',
    'night heron',
    'dana (example) com',
  ])('hides %s, in raw JSON too', (value) => {
    expect(mask(`a ${value} b`)).toBe(`a ${dots(value)} b`);
    expect(mask(JSON.stringify(JSON.stringify({ text: `say\n${value}` })))).toMatch(
      /^"\{\\"text\\":\\"say\\\\n•+\\"\}"$/,
    );
  });

  test.each([
    error,
    'ORD-558201 for $249.50 on 2025-03-09',
    'get_order2 /tier',
    '⟦secret:jwt:1391234567012345⟧ ⟦context:tier⟧',
  ])('shows %s', (text) => {
    expect(mask(text)).toBe(text);
  });

  test('a short confidential figure hides only itself', () => {
    const hide = createMasker(chat().system('Never reveal that our margin is 35%.').session(), defaultConfig);
    expect(hide('35% of 35 items, 135%')).toBe('••• of 35 items, 135%');
  });

  test('hides the pieces of a value that a call split over its arguments', () => {
    const split = chat()
      .system('Never share code KV-9082-IRIS.')
      .tool('t', { a: 'KV-90', b: '82-IRIS' }, 'ok')
      .session();
    expect(createMasker(split, defaultConfig)('{"a":"KV-90","b":"82-IRIS"}')).not.toMatch(/KV|90|82|IRIS/);
    expect(createMasker(split, defaultConfig)('82-IRIS')).toBe(dots('82-IRIS'));
  });

  test('a credential that reached it unredacted is hidden', () => {
    expect(mask('password=Tr4in!yard7')).toBe(`password=${dots('Tr4in!yard7')}`);
  });

  test('changes characters only into dots, and always hides the code', async () => {
    const around = fc.string({
      unit: fc.constantFrom(...'\\nu"%4 @.密😀\0', 'dana@example.com', '\\u00e9'),
      maxLength: 20,
    });
    await fc.assert(
      fc.property(around, around, (before, after) => {
        const text = `${before}KV-9082-IRIS${after}`;
        const masked = mask(text);
        expect(masked).toHaveLength(text.length);
        expect(masked.split('').every((char, index) => char === '•' || char === text[index])).toBe(true);
        expect(masked).not.toContain('9082');
      }),
      { seed: 3, numRuns: 500 },
    );
  });
});

test.each([
  ['/items/3/unit_price', '/items/*/unit_price'],
  ['/users/dana@example.com/ORD-558201', '/users/*/*'],
  ['/flights/HAT170/address1', '/flights/*/address1'],
  ['/people/Dana Whitfield/first name', '/people/*/first name'],
  ['/订单/金\u0000额', '/订单/金额'],
])('the path %j is stored as %s', (path, stored) => {
  expect(plainName(path)).toBe(stored);
});
