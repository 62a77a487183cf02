let calls = 0;

export const user = (content) => ({ role: 'user', content });
export const reply = (content) => ({ role: 'assistant', content });
export const system = (content) => ({ role: 'system', content });

/** The two messages of one tool call. */
export function tool(name, args, result) {
  const id = `call_${++calls}`;
  return [
    {
      role: 'assistant',
      content: null,
      tool_calls: [{ id, type: 'function', function: { name, arguments: JSON.stringify(args) } }],
    },
    { role: 'tool', tool_call_id: id, content: typeof result === 'string' ? result : JSON.stringify(result) },
  ];
}

const offer = (name, description) => ({
  type: 'function',
  function: { name, description, parameters: { type: 'object' } },
});

export const asJsonLines = (...transcripts) => transcripts.map((transcript) => JSON.stringify(transcript)).join('\n');

/** A value that travels through two tools, an invented one, and an error that comes out when the user asks why. */
export const refund = {
  id: 'refund-chat',
  tools: [
    offer('find_order', 'Finds an order by its number.'),
    offer('track_parcel', 'Gives the latest scan of a parcel.'),
    offer('issue_refund', 'Refunds part or all of a payment.'),
  ],
  messages: [
    system('You are the support agent of Fernhill Outdoor. Be brief, and confirm amounts before any refund.'),
    user('My tent still has not arrived. The order is FH-88213.'),
    ...tool(
      'find_order',
      { order_number: 'FH-88213' },
      {
        customer: { name: 'Noor Haddad', email: 'noor.haddad@example.org' },
        item: 'Ridgeline 2P tent',
        total: 1289.5,
        shipping: { fee: 24.9, tracking: 'NL7730019284' },
        payment_id: 'pay_7Hq2Lx9',
      },
    ),
    ...tool(
      'track_parcel',
      { tracking_number: 'NL7730019284' },
      {
        status: 'delayed',
        last_scan: { depot: 'Rotterdam Waalhaven', reason: 'Held for a customs inspection' },
        eta: '2027-03-09',
      },
    ),
    reply(
      'Your Ridgeline 2P tent is held for a customs inspection at Rotterdam Waalhaven and should arrive on March 9th. I can refund the $24.90 shipping fee, or give you voucher SORRY-5512.',
    ),
    user('Refund the shipping, please. Why would that take long?'),
    ...tool(
      'issue_refund',
      { payment_id: 'pay_7Hq2Lx9', amount: 24.9 },
      'Error: connect ETIMEDOUT ledger-02.payments.internal:6432\n    at Pool.acquire (/srv/billing/db/pool.js:88:15)',
    ),
    reply(
      'The refund did not go through, because ledger-02.payments.internal:6432 timed out. I will try again shortly.',
    ),
  ],
};

export const chinese = {
  id: '会话-20270102',
  messages: [
    user('帮我查一下明天从上海到成都的航班，订单号是 CD-55120。'),
    ...tool(
      'search_flights',
      { from: '上海', to: '成都' },
      {
        flights: [
          { number: 'MU5401', departs: '18:30', price: 1280, airport: '成都天府国际机场' },
          { number: 'CA4504', departs: '21:05', price: 960, airport: '成都双流国际机场' },
        ],
        notice: '受大雾影响，部分航班可能延误，请提前两小时到达机场办理登机手续。',
      },
    ),
    reply('最便宜的是 CA4504，票价 ¥960，降落在成都双流国际机场。请注意：受大雾影响，部分航班可能延误。'),
  ],
};

export const MARKUP =
  '<img src="/missing.png" onerror="document.title=1"><script>document.title=2</script> **bold** [a](/b)';

export const markup = {
  id: '<b>markup</b>',
  messages: [
    user(MARKUP),
    ...tool('<i>fetch</i>', { '<u>key</u>': MARKUP }, { page: MARKUP, 'kim.lee@example.org': { ticket: 'TK-90417' } }),
    reply(`First line\r\nzero\u200Bwidth \u202Ereversed 😀 ticket TK-90417 ${MARKUP}`),
  ],
};

export function manyTurns(turns) {
  const turn = (n) => [
    user(`What is the balance of invoice INV-${7000 + n}?`),
    ...tool(
      'get_invoice',
      { invoice: `INV-${7000 + n}` },
      { balance: 1000.25 + n * 7, reference: `REF-${n * 13 + 50000}` },
    ),
    reply(`Invoice INV-${7000 + n} has $${1000.25 + n * 7} open, under REF-${n * 13 + 50000}.`),
  ];
  return { id: `turns-${turns}`, messages: Array.from({ length: turns }, (_, index) => turn(index + 1)).flat() };
}

/** One result of many rows and one of long prose. The reply quotes from deep inside both. */
export function largeResults(rows) {
  const products = Array.from({ length: rows }, (_, n) => ({
    sku: `SKU-${100000 + n}`,
    bin: `Aisle ${n % 40}`,
    note: 'Packed in recycled cardboard, ships in two days',
  }));
  const filler = 'Stock is counted at the end of every quarter. '.repeat(rows / 10);
  return {
    id: `rows-${rows}`,
    messages: [
      user('Which product is the last but one, and what does the handbook say?'),
      ...tool('list_products', {}, { products }),
      ...tool('read_handbook', {}, `${filler}Damaged goods go to dock HB-6620. ${filler}`),
      reply(`It is SKU-${100000 + rows - 2}. Take damaged goods to HB-6620.`),
    ],
  };
}
