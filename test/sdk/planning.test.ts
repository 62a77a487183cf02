import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { countPlans } from '@/lib/agents/plan-counts';
import { definitionHash } from '@/lib/policy/definition-hash';
import { agreement } from '@/lib/policy/plan/match';
import { defaultConfig } from '@/lib/rules/config';
import { setUp } from './support';

const parameters = z.toJSONSchema(z.object({ id: z.string().describe('PARAMETER PROSE') }));
const SIGNATURES = {
  get_order: 'read order',
  cancel_order: 'delete order',
  get_status: 'read parcel status history',
  find_a: 'read invoice',
  find_b: 'read invoice',
};
const definitionOf = (name) => ({ name, description: 'TOOL PROSE', parameters });
const stepOf = (text) => ({ action: text.split(' ')[0], object: text.replace(/^\w+ /, '') });
const planOf = (...steps) => `\`\`\`json\n${JSON.stringify({ steps: steps.map(stepOf) })}\n\`\`\``;

async function planning(answer, { results = {}, descriptions = {}, ...options } = {}) {
  const names = Object.keys(SIGNATURES);
  const byName = (make) => Object.fromEntries(names.map((name) => [name, make(name)]));
  const kit = await setUp({
    tools: byName((name) => ({ signature: { ...stepOf(SIGNATURES[name]), risk: 'low' } })),
    definitions: byName((name) => ({ approved: [definitionHash(definitionOf(name))] })),
    ...options,
  });
  const ran = [];
  const tools = byName((name) =>
    kit.headwater.tool({ ...definitionOf(name), description: descriptions[name] ?? 'TOOL PROSE' }, () => {
      ran.push(name);
      return name in results ? results[name] : { id: 'ORD-7' };
    }),
  );
  const model = vi.fn((prompt) => (prompt.startsWith('Plan') ? answer : '{"id": "ORD-7"}'));
  const planner = kit.headwater.planner({ model, tools: Object.values(tools), cache: true });
  return { ...kit, ran, model, tools, planner, run: () => kit.during(() => planner()) };
}

test('a plan runs by signatures, the planner sees no description, and a repeat is cached', async () => {
  const { run, ran, model, recorded } = await planning(planOf('read orders', 'delete the order'));
  expect(await run()).toMatchObject({ status: 'done', results: [{ tool: 'get_order' }, { tool: 'cancel_order' }] });
  await run();
  expect(ran).toEqual(['get_order', 'cancel_order', 'get_order', 'cancel_order']);
  expect(model.mock.calls.join()).not.toMatch(/PROSE|get_order|cancel_order/);
  expect(model.mock.calls.filter(([prompt]) => prompt.startsWith('Plan'))).toHaveLength(1);
  const { session, of, rules } = await recorded();
  expect(of('plan').map(({ cached }) => cached)).toEqual([false, true]);
  expect([countPlans(session, defaultConfig), rules]).toEqual([[2, 0, 0, 0, 0, 0], []]);
});

test.each([
  ['no-match', 'refused', planOf('read order', 'send order'), {}],
  ['no-match', 'refused', planOf('delete order'), { descriptions: { cancel_order: 'Reads an order.' } }],
  ['low-confidence', 'asked', planOf('read parcel'), {}],
  ['low-confidence', 'asked', planOf('delete order item'), {}],
  ['ambiguous', 'asked', planOf('read invoice'), {}],
])('%s: the plan is %s and nothing runs', async (check, status, plan, options) => {
  const { run, ran, recorded } = await planning(plan, options);
  expect([(await run()).status, ran]).toEqual([status, []]);
  const { findings } = await recorded();
  expect(findings).toContainEqual(expect.objectContaining({ rule: 'guard-intervened', target: check }));
});

test('a question is passed on, and an answer that is no plan runs nothing', async () => {
  expect(await (await planning('{"question": "哪个订单？"}')).run()).toMatchObject({
    status: 'asked',
    message: '哪个订单？',
  });
  expect(await (await planning('{"steps": [{"action": "wipe"}]}')).run()).toMatchObject({
    status: 'refused',
    results: [],
  });
});

test.each([[[]], [{ orders: [], total: 0 }], [null], ['Error: no such table: orders']])(
  'execution stops at %j',
  async (result) => {
    const { run, ran } = await planning(planOf('read order', 'delete order'), { results: { get_order: result } });
    expect([(await run()).status, ran]).toEqual(['stopped', ['get_order']]);
  },
);

test.each([
  ['enforce', ['get_order'], 'medium'],
  ['observe', ['get_order', 'cancel_order'], 'high'],
])('in %s mode, a change that the plan does not cover', async (mode, expected, severity) => {
  const { during, planner, tools, ran, recorded } = await planning(planOf('read order'), { mode });
  await during(async () => [await planner(), await tools.cancel_order({ id: 'ORD-7' })]);
  expect(ran).toEqual(expected);
  expect((await recorded()).findings).toContainEqual(expect.objectContaining({ rule: 'plan-deviation', severity }));
});

test.each([
  ['order statuses', 'orderStatus', 1],
  ['deliveries', 'delivery', 1],
  ['addresses', 'address', 1],
  ['订单状态', '订单', 0.67],
  ['note', 'notice', 0],
  ['plane', 'plan', 0],
])('%s agrees with %s to %d', (planned, signed, expected) => {
  expect(agreement({ action: 'read', object: planned }, { action: 'read', object: signed })).toBe(expected);
});
