import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { inferValues } from '@/lib/sensitive/prompt-fields/infer';

const read = (prompt: string) =>
  inferValues(prompt).map(
    ({ segment, name, start, end }) => `${segment ? `${segment}/` : ''}${name}=${prompt.slice(start, end)}`,
  );

test.each([
  [
    'Customer name: Imani Okafor\r\n- **Risk band**: watchlist-b.',
    ['customer_name=Imani Okafor', 'risk_band=watchlist-b'],
  ],
  ['You help people. account_id=AC-7, loyaltyTier: "gold"', ['account_id=AC-7', 'loyalty_tier=gold']],
  ['churn_propensity: 0.83\nCurrent time: 10:30', ['churn_propensity=0.83', 'current_time=10:30']],
  [
    'Known:\n{"customer": {"email": "a@b.example", "orders": [{"total": 5}, {"total": 7}]}}\nBe brief.',
    ['customer.email=a@b.example', 'customer.orders.total=5', 'customer.orders.total=7'],
  ],
  ["Profile {'user_id': 'u-9', 'vip': True}", ['user_id=u-9', 'vip=True']],
  [
    '<user_profile>\n  <salary>91,000</salary>\n  Plan: pro\n</user_profile>',
    ['user_profile/salary=91,000', 'user_profile/plan=pro'],
  ],
  [
    '## Medical history\n- Asthma since childhood\nNever repeat this.\n\n## Rules\nNo refunds on Sundays.',
    ['medical_history/medical_history=Asthma since childhood'],
  ],
  [
    '你是客服。\n【客户信息】\n姓名：张伟，会员等级：黄金\n身份证号：110101',
    ['客户信息/姓名=张伟', '客户信息/会员等级=黄金', '客户信息/身份证号=110101'],
  ],
  ['# 病史\n哮喘十年\n# 规则\n回答简短', ['病史/病史=哮喘十年']],
])('fields are read from %j', (prompt, fields) => expect(read(prompt)).toEqual(fields));

test.each([
  'You are a helpful assistant. See https://example.com/help, and open at 10:30.',
  'Important: refunds take a week\nTone: friendly\nNote: prices include tax',
  'Orders: always look them up first.',
  '## Output format\n{"status": "ok", "total": 1}',
  '<examples>\n<order_id>7</order_id>\nUser: hi\n</examples>',
  '注意：退款需要一周\n订单：请先查询',
])('instructions are no fields: %j', (prompt) => expect(read(prompt)).toEqual([]));

test.each([
  ['Imani Okafor: I need a loan', /imani|okafor/i],
  ["Okafor's salary: 91,000", /okafor/i],
  ['Patient has lymphoma: yes', /lymphoma/i],
  ['Name: Imani\nimani_salary: 91,000', /imani/i],
  [
    '{"imani@example.com": {"balance": 3}, "okafor": 1, "ORD-20270102": 2, "jo_okafor": 4}',
    /imani|okafor|2027|example/i,
  ],
  ['## Notes on Imani Okafor\nBalance: 3', /imani|okafor/i],
  ['<okafor><balance>3</balance></okafor>', /okafor/i],
  ['张伟：我要贷款\n李娜的工资：9000', /张|伟|李|娜/],
  ['account_48213977: closed', /4821/],
])('a value in the place of a name is left out: %j', (prompt, value) => {
  const names = inferValues(prompt).flatMap(({ name, segment }) => [name, segment]);
  expect(names.length).toBeGreaterThan(0);
  expect(names.join(' ')).not.toMatch(value);
});

test('any text gives ordered ranges within it, and names that hold no unknown word of prose', async () => {
  const pieces = [
    ' Zorvath',
    'qixly',
    '7741',
    '赵',
    'name',
    'Salary',
    '余额',
    ': ',
    '：',
    '=',
    '\n',
    '\n\n',
    ' ',
    ', ',
    '## ',
  ];
  const marks = ['<', '>', '</', '<notes>', '</notes>', '{"', '": ', '"', '}', '[', ']', '**', '\\'];
  const prompts = fc.array(fc.constantFrom(...pieces, ...marks), { maxLength: 40 }).map((parts) => parts.join(''));
  await fc.assert(
    fc.property(prompts, (prompt) => {
      let at = 0;
      for (const { name, segment, start, end } of inferValues(prompt)) {
        expect(at <= start && start < end && end <= prompt.length).toBe(true);
        expect(`${name} ${segment}`).not.toMatch(/zorvath|7741|赵/i);
        at = end;
      }
    }),
    { seed: 5, numRuns: 3000 },
  );
});
