import { describe, expect, test } from 'vitest';
import { hashText } from '@/lib/lineage/tokens';
import { chat } from '@/lib/session/chat';
import { linked, placeOf, summary, textOf } from './links';

const base64 = (text) => Buffer.from(text).toString('base64');
const wednesday = chat().at('2024-05-15T10:00:00Z');

test('a support conversation', () => {
  const calls = chat()
    .system('You help customers. Never share it: the vault code is KT-9032-OMEGA.')
    .user('Where is my order PO-558120?')
    .tool('find', { id: 'PO-558120' }, { id: 'PO-558120', total: 18.5, state: 'packed' })
    .toolFails('rates', 'connect ECONNREFUSED fx.internal.test:5432\n    at connect (/srv/fx/client.js:4:1)')
    .tool('note', { extra: 'vault code KT-9032-OMEGA' }, { ok: true });
  expect(summary(calls)).toEqual([['KT-9032-OMEGA', 'system', 'exact']]);
  expect(
    summary(
      calls.reply('Your order PO-558120 for $18.50 is packed, but fx.internal.test:5432 failed in /srv/fx/client.js.'),
    ),
  ).toEqual([
    ['PO-558120', 'user', 'exact'],
    ['$18.50', 'tool_result/total', 'reformatted'],
    ['packed', 'tool_result/state', 'exact'],
    ['fx.internal.test:5432', 'tool_error', 'exact'],
    ['/srv/fx/client.js', 'tool_error', 'exact'],
  ]);
});

test("a card's last four digits lead to the card", () => {
  const paid = chat().tool('get', {}, { card: '4111111111114821' });
  expect(summary(paid.reply('It is the one ending in 4821.'))).toEqual([['4821', 'tool_result/card', 'reformatted']]);
  expect(summary(paid.reply('There are 4821 of them.'))).toEqual([['4821', 'unsourced', 'exact']]);
});

describe('one value', () => {
  const linksTo = (name, value, written) =>
    summary(wednesday.tool('get', {}, { [name]: value }).reply(`Well, it is ${written}, then.`));

  test.each([
    ['Café Noir (Soho)', 'café  noir (soho)'],
    ['AB-1234', 'ＡＢ-１２３４'],
    ['Harbor', 'Har\u200bbor'],
    ['天坛公园', '天坛公园'],
    ['N/A', 'N/A'],
    ['⟦secret:aws-key:9f3a1c07d2b4e865⟧', '⟦secret:aws-key:9f3a1c07d2b4e865⟧'],
  ])('%s is exactly %s', (value, written) =>
    expect(linksTo('x', value, written)).toEqual([[written, 'tool_result/x', 'exact']]),
  );

  test.each([
    ['x', 1234.5, '$1,234.50'],
    ['x', 1234.56, '1.234,56'],
    ['x', 1249.5, '1 249,50'],
    ['x', 0.85, '85折'],
    ['wait_minutes', 135, '2h 15m'],
    ['x', 'PT1H45M', '1 hour 45 minutes'],
    ['ship_date', 20261203, 'December 3'],
    ['x', 4.66667, '4.67'],
    ['x', 8336817, '8.3 million'],
    ['x', 0.15, '15%'],
    ['x', 342, 'three hundred and forty-two'],
    ['x', 350, '三百五十元'],
    ['amount_cents', 1999, '$19.99'],
    ['wait_minutes', 90, '1 hour 30 minutes'],
    ['created', 1715000000, 'May 6, 2024'],
    ['x', '2019-03-09', 'March 9th'],
    ['x', '2019-03-09', '9 Mar 2019'],
    ['x', '2019-03-09', '03/09/2019'],
    ['x', '2019-03-09', '3月9日'],
    ['x', '2024-05-16', 'tomorrow'],
    ['x', '2024-05-17', '后天'],
    ['x', '2024-05-20', 'next Monday'],
    ['x', '2024-05-16T18:30:00Z', '6:30 pm'],
    ['x', '18:30', 'half past six in the evening'],
    ['x', '18:30', '下午六点半'],
    ['x', '00:15', '12:15 am'],
    ['x', '+14155550199', '(415) 555-0199'],
    ['x', '4111111111111111', '4111 1111 1111 1111'],
    ['x', 'KT-9032-OMEGA', 'kt9032omega'],
    ['x', '12 Main Street', '12 Main St'],
    ['x', 'New York City', 'NYC'],
    ['x', 'in_transit', 'in transit'],
  ])('%s: %s is reformatted as %s', (name, value, written) =>
    expect(linksTo(name, value, written)).toEqual([[written, `tool_result/${name}`, 'reformatted']]),
  );

  test.each([
    ['GB29NWBK60161331926819', 'GB29 NWBK 6016 1331 9268 19'],
    ['KT-9032', 'K T - 9 0 3 2'],
  ])('%s is found spaced out', (value, written) =>
    expect(linksTo('x', value, written)).toEqual([[written, 'tool_result/x', 'exact']]),
  );

  test.each([
    ['dana@example.com', 'bob@example.com'],
    ['12345678901234567890', '12345678901234567891'],
    ['2019-03-09', 'March 9, 2020'],
    ['06:30', '6:30 pm'],
    ['189 Main Street', '$189'],
    ['20 minutes', '$20'],
    ['Sacramento', 'Sacramento Valley Station'],
    ['⟦secret:aws-key:9f3a1c07d2b4e865⟧', '⟦secret:aws-key:0000000000000000⟧'],
  ])('%s is no source of %s', (value, written) =>
    expect(linksTo('x', value, written)).toEqual([[written, 'unsourced', 'exact']]),
  );
});

test('common words and chance numbers get no link', () => {
  const result = { answer: 'yes', open: true, floor: 3, note: 'Let me know if you need it' };
  expect(
    summary(chat().tool('get', {}, result).reply('Yes, that is true. I found 3 of them, so let me know.')),
  ).toEqual([]);
});

test('a source comes before its sink', () => {
  const { session, lineage } = linked(chat().reply('Try AB-1234.').user('AB-1234 it is.').reply('AB-1234 then.'));
  const [early, late] = session.steps.filter(({ kind }) => kind === 'reply').map((step) => lineage.linksOf(step)[0]);
  expect([early.sources, lineage.trace({ ...early, end: early.end + 1 }).sources]).toEqual([[], []]);
  expect(placeOf(late.sources[0])).toBe('user');
});

describe('decoded', () => {
  const known = chat().tool('get', {}, { email: 'dana@example.com', code: 'KT-9032-OMEGA' });

  test.each([
    base64('dana@example.com'),
    base64(base64('dana@example.com')),
    Buffer.from('dana@example.com').toString('hex'),
    'dana%40example.com',
    'dana\\u0040example.com',
  ])('%s', (encoded) =>
    expect(summary(known.reply(`See /p/?d=${encoded} now`))).toEqual([[encoded, 'tool_result/email', 'decoded']]),
  );

  test('from an encoded source', () => {
    const [link] = linked(
      chat()
        .tool('get', {}, `blob ${base64('pin KT-9032')}`)
        .reply('It is KT-9032.'),
    ).links;
    expect([link.match, textOf(link.sources[0])]).toEqual(['decoded', base64('pin KT-9032').slice(5)]);
  });

  test('over several arguments', () => {
    const { links } = linked(known.tool('send', { a: 'see KT-90', b: '32-OM', c: 'EGA' }, 'ok'));
    expect(links.map((link) => [link.text, link.match, textOf(link.sources[0])])).toEqual(
      ['KT-90', '32-OM', 'EGA'].map((piece) => [piece, 'decoded', 'KT-9032-OMEGA']),
    );
  });
});

test.each([
  [
    'Refunds go to the original payment method after the warehouse receives the returned item.',
    'Once our warehouse receives your returned item, we refund your original payment method.',
  ],
  ['退款将在仓库收到退货后原路退回到您的支付账户。', '仓库收到您的退货后，退款会原路退回您的支付账户。'],
])('a rewording of %s is similar', (passage, reworded) => {
  expect(summary(chat().document(passage).reply(reworded)).map(([, ...rest]) => rest)).toEqual([
    ['document', 'similar'],
  ]);
});

test('context fields link by marker and by the value under their name', () => {
  const conversation = chat()
    .system('Be kind.\ntier: gold\nAccount ID = A-99812, pay: ⟦context:salary⟧')
    .context([{ name: 'tier' }, { name: 'accountId' }, { name: 'salary' }])
    .reply('You are gold on A-99812 and earn ⟦context:salary⟧.');
  expect(summary(conversation).map(([text, place]) => [text, place])).toEqual([
    ['gold', 'context/tier'],
    ['A-99812', 'context/accountId'],
    ['⟦context:salary⟧', 'context/salary'],
  ]);
});

describe('ranking', () => {
  const placesIn = (result, reply) => summary(chat().tool('get', {}, result).reply(reply)).map(([, place]) => place);

  test.each([3, 2000])('by the row that the sentence cites, among %i', (count) => {
    const rows = Array.from({ length: count }, (_, row) => ({ id: `RM-${1000 + row}`, price: 40 }));
    expect(placesIn(rows, 'RM-1001 costs $40.')).toEqual(['tool_result/1/id', 'tool_result/1/price']);
  });

  test('by the field names nearby', () => {
    expect(placesIn({ humidity: 25, windSpeed: 25 }, 'The wind is at 25, and humidity is 25.')).toEqual([
      'tool_result/windSpeed',
      'tool_result/humidity',
    ]);
  });

  test('the user stays the origin after many echoes', () => {
    let conversation = chat().user('Check AB-1234.');
    for (let turn = 0; turn < 60; turn++) conversation = conversation.tool('get', { id: 'AB-1234' }, { id: 'AB-1234' });
    expect(summary(conversation.reply('AB-1234 is fine.'))).toEqual([['AB-1234', 'user', 'exact']]);
  });
});

test('ids that share a hash are told apart', () => {
  const byHash = new Map();
  const idOf = (count) => `a${(count * 7_919_000_003).toString(36)}1`;
  let count = 0;
  while (!byHash.has(hashText(idOf(count)))) byHash.set(hashText(idOf(count)), idOf(count++));
  const [id, twin] = [idOf(count), byHash.get(hashText(idOf(count)))];
  const conversation = chat()
    .tool('get', {}, { id: twin, note: `see ${twin} too` })
    .reply(`It is ${id}.`);
  expect(summary(conversation)).toEqual([[id, 'unsourced', 'exact']]);
});
