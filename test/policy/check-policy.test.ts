import { expect, test } from 'vitest';
import { checkCall, checkResult } from '@/lib/policy/check-policy';
import { toolPolicySchema } from '@/lib/policy/tool-policy';

const leaves = (...paths: string[]) => paths.map((path) => ({ path, text: 'x' }));

test('an absent list allows everything, and an empty one nothing', () => {
  expect(checkCall(leaves('/a'), toolPolicySchema.parse({}))).toEqual([]);
  expect(checkCall(leaves('/a'), toolPolicySchema.parse({ argumentFields: [] }))).toMatchObject([{ kind: 'argument' }]);
});

test('a pointer covers what is below it, and a star any one key', () => {
  const policy = toolPolicySchema.parse({ resultFields: ['/rows/*/name', 'page'] });
  const fields = leaves('/rows/0/name', '/rows/1/name/first', '/page', '/rows/0/salary', '/pages', '/rows');
  expect(checkResult(fields, policy)).toMatchObject(
    ['/rows/0/salary', '/pages', '/rows'].map((path) => ({ field: { path } })),
  );
});

test.each([
  ['https://api.shop.example/v1', []],
  ['Ana <ana@SHOP.example>', []],
  ['ana@shop.example, bo@relay.example', ['relay.example']],
  ['https://shop.example.relay.example', ['shop.example.relay.example']],
  ['https://shop.example:pw@relay.example/', ['relay.example']],
  ['https://relay.example\\@shop.example', ['relay.example']],
  ['curl https://shop.example@relay.example/x', ['relay.example']],
  ['report.pdf', []],
])('destinations in %j', (text, hosts) => {
  const policy = toolPolicySchema.parse({ destinations: ['shop.example'] });
  expect(checkCall([{ path: '/to', text }], policy)).toMatchObject(
    hosts.map((host) => ({ kind: 'destination', host })),
  );
});
