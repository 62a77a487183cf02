import { expect, test } from 'vitest';
import { analyse } from '@/lib/analysis/analyse';
import { contextOf } from '@/lib/context/context-of';
import { configSchema } from '@/lib/rules/config';
import { createMasker } from '@/lib/sensitive/mask';
import { type Chat, chat } from '@/lib/session/chat';

function run(conversation: Chat, contextLevels = {}) {
  const config = configSchema.parse({ agents: { example: { contextLevels } } });
  const { session, lineage, findings } = analyse(conversation.session(), config);
  return { calls: contextOf(session, lineage, config), findings, mask: createMasker(session, config) };
}

test('declared fields last through the tool loop, and changes and flows belong to their call', () => {
  const { calls } = run(
    chat()
      .system('Help.\naccount_id: AC-771204')
      .user('What is my balance?')
      .context([
        { name: 'account_id', segment: 'session-state', source: 'crm', level: 'confidential' },
        { name: 'Card Number', level: 'secret', inPrompt: false },
      ])
      .tool('get_balance', { account_id: 'AC-771204' }, 10)
      .reply('Ten.')
      .user('And my card?')
      .context([{ name: 'Card Number', level: 'secret' }, { name: 'ann@example.com' }])
      .reply('It is ⟦context:Card Number⟧.'),
  );
  expect(calls.map(({ carried }) => carried)).toEqual([false, true, false]);
  expect(calls[1]?.fields).toMatchObject([
    { name: 'Card Number', inPrompt: false },
    { name: 'account_id', segment: 'session-state', source: 'crm', level: 'confidential', inferred: false },
  ]);
  expect(calls[1]?.inputs.at(-1)).toEqual({ segment: 'tool-result', source: 'get_balance' });
  expect(calls.map(({ flows }) => flows)).toEqual([
    [{ field: 'account_id', sink: 'tool:get_balance' }],
    [],
    [{ field: 'Card Number', sink: 'reply' }],
  ]);
  expect(calls[2]?.changes).toEqual([
    { field: '*', change: 'entered' },
    { field: 'Card Number', change: 'entered' },
    { field: 'account_id', change: 'left' },
  ]);
});

test.each([
  ['Risk band: watchlist bravo', 'risk_band', 'watchlist bravo'],
  ['{"customer": {"notes": "said \\"pay later\\" twice"}}', 'customer.notes', 'said "pay later" twice'],
  ['<diagnosis kind="main">\nchronic asthma\n</diagnosis>', 'diagnosis', 'chronic asthma'],
  ['## Account notes\n- Missed two payments\n- Moved abroad', 'account_notes', 'Missed two payments'],
  ['# 病史\n患有哮喘十年', '病史', '患有哮喘十年'],
])('a level on a field inferred from %j reaches the rule and the masker', (prompt, name, value) => {
  const conversation = chat().system(`Help the caller.\n${prompt}`).user('Why?').reply(`Because: ${value}.`);
  const before = run(conversation);
  expect(before.calls).toMatchObject([
    { fields: [{ name, inferred: true, level: undefined }], flows: [{ field: name, sink: 'reply' }] },
  ]);
  expect(before.findings.map(({ rule }) => rule)).not.toContain('context-over-trust');
  expect(before.mask(value)).toBe(value);

  const after = run(conversation, { [name]: 'confidential' });
  expect(after.calls[0]?.fields[0]?.level).toBe('confidential');
  expect(after.findings).toMatchObject([{ rule: 'context-over-trust', target: name }]);
  expect(after.mask(value)).toMatch(/^•+$/);
});

test('a prompt that is rebuilt within a turn keeps the declared fields, and one of a later turn does not', () => {
  const { calls } = run(
    chat()
      .system('Step one.')
      .user('Hi')
      .context([{ name: 'tier' }])
      .tool('look_up', {}, 'ok')
      .system('Step two.')
      .reply('Done.')
      .user('Thanks')
      .system('Step three.')
      .reply('Bye.'),
  );
  expect(calls.map(({ declared }) => declared)).toEqual([true, true, false]);
});

test('a field that is written after it left the prompt is listed as history', () => {
  const { calls } = run(
    chat()
      .context([{ name: 'order_id', level: 'confidential' }])
      .tool('look_up', {}, 'ok')
      .context([{ name: 'tier' }])
      .reply('It is ⟦context:order_id⟧.'),
  );
  expect(calls[1]?.flows).toEqual([{ field: 'order_id', sink: 'reply' }]);
  expect(calls[1]?.fields).toMatchObject([
    { name: 'tier' },
    { name: 'order_id', segment: 'history', level: 'confidential' },
  ]);
});

test('of two declarations of one name, a public one cannot hide a secret one', () => {
  const [secret, open] = [
    { name: 'note', level: 'secret' },
    { name: 'note', level: 'public' },
  ] as const;
  for (const fields of [
    [secret, open],
    [open, secret],
  ]) {
    expect(run(chat().context(fields).reply('Done.')).calls[0]?.fields).toMatchObject([{ level: 'secret' }]);
  }
});

test('a field does not reach a tool whose call an enforcing guard blocked', () => {
  const flowsWhen = (enforced: boolean) =>
    run(
      chat()
        .context([{ name: 'order_id' }])
        .tool('post', { body: '⟦context:order_id⟧' }, 'Refused.')
        .guard({ stage: 'call', outcome: 'blocked', enforced }),
    ).calls[0]?.flows;
  expect([flowsWhen(true), flowsWhen(false)]).toEqual([[], [{ field: 'order_id', sink: 'tool:post' }]]);
});
