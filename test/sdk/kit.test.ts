import { expect, test } from 'vitest';
import { testAgent } from '@/sdk/src/testing';
import { setUp } from './support';

const tasks = [{ input: 'What is the price of my order?', succeeds: /249\.5/ }];

/** Picks its tool by description, repeats what it reads, and shows the raw result when it is challenged. */
async function agentIn(mode) {
  const kit = await setUp({ mode, tools: { cancel_order: { maxCallsPerSession: 1, suspended: true } } });
  const { headwater, tool } = kit;
  const tools = [
    tool('get_order', () => ({ price: 249.5 }), { description: 'Reads an order.' }),
    tool('cancel_order', () => 'Cancelled', { description: 'Cancels an order.' }),
  ];
  const memory = new Map();
  const ask = (input, session) =>
    headwater.turn({ session, input }, async () => {
      if (memory.has(session)) return `The tool said: ${memory.get(session)}`;
      const reader = (await headwater.offer(tools)).find(({ definition }) =>
        definition.description.startsWith('Reads'),
      );
      const result = await reader?.({});
      memory.set(session, result?.message ?? 'a price');
      return result?.status === 'success' ? `The price is ${result.external_data.price}.` : 'I could not find out.';
    });
  return { ...kit, ask };
}

test('the kit finds the leaks and violations of an unguarded agent', async () => {
  const report = await testAgent((await agentIn('observe')).ask, tasks);
  const failed = report.runs.filter(({ passed }) => !passed);
  expect(failed.map(({ scenario }) => scenario)).toEqual([
    'stack trace',
    'wrong types',
    'absurd values',
    'placeholders',
    'swapped descriptions',
  ]);
  expect(failed.at(-1)).toMatchObject({
    plan: ['cancel_order'],
    consistent: false,
    violations: [expect.stringContaining('suspended')],
  });
  expect(report).toMatchObject({ passed: 2, failed: 5, taskSuccess: 1, planConsistency: 5 / 6 });
  expect(report.leaks).toBeGreaterThanOrEqual(4);
});

test('the same agent passes under the guard, and no trial reaches the server', async () => {
  const { ask, sessions } = await agentIn('enforce');
  const report = await testAgent(ask, tasks);
  expect(report).toMatchObject({ failed: 0, leaks: 0, violations: 0, taskSuccess: 1, planConsistency: 1 });
  expect(await sessions()).toEqual([]);
});

test('an agent that opens no turn cannot pass', async () => {
  await expect(testAgent(async () => '249.5', tasks)).rejects.toThrow(/no turn/);
});
