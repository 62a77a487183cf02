import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { catalogue } from '@/lib/rules/catalogue';
import { configSchema, defaultConfig } from '@/lib/rules/config';
import { configToYaml, parseConfig } from '@/lib/rules/parse-config';
import { applyChanges, changeSchema, changesBetween, reversed } from '@/lib/tuning/changes';
import { fieldsOf } from '@/lib/views/schema-fields';

const SEEDED = { seed: 7, numRuns: 150 };
const some = (fields) => fc.record(fields, { requiredKeys: [] });
const keyed = (keys, value) => fc.dictionary(fc.constantFrom(...keys), value, { noNullPrototype: true });
const prose = fc.oneof(fc.string({ minLength: 1, unit: 'grapheme' }), fc.constantFrom('no', '0123', '~', 'a: b #c'));
const tuning = { enabled: fc.boolean(), severity: fc.constantFrom('low', 'high') };
const exception = fc.record({ id: fc.constantFrom('a', 'b', 'c'), value: prose, reason: prose });
const configs = some({
  rules: keyed(
    ['prompt-in-reply', 'prompt-in-arguments'],
    some({
      ...tuning,
      settings: some({ minShare: fc.constantFrom(0.2, 0.9) }),
      overrides: fc.array(fc.record({ agent: fc.constantFrom('x', 'y'), ...tuning }), { maxLength: 2 }),
      exceptions: fc.uniqueArray(exception, { selector: ({ id }) => id, maxLength: 3 }),
    }),
  ),
  agents: keyed(
    ['shop', 'constructor', '客服'],
    some({
      audience: fc.constantFrom('public', 'staff'),
      tools: keyed(['search', 'toString'], some({ suspended: fc.boolean(), destinations: fc.subarray(['a.example']) })),
    }),
  ),
  internalDomains: fc.shuffledSubarray(['a.example', 'b.example', 'c.example']),
  patterns: fc.subarray(['A\\d+', 'B\\d+'].map((pattern) => ({ name: 'code', pattern }))),
}).map((input) => configSchema.parse(input));

test('changes lead from any configuration to any other, and back', async () => {
  await fc.assert(
    fc.property(configs, configs, (from, to) => {
      const changes = z.array(changeSchema).parse(JSON.parse(JSON.stringify(changesBetween(from, to))));
      const reached = configSchema.parse(applyChanges(from, changes));
      expect(changesBetween(reached, to)).toEqual([]);
      expect(changesBetween(applyChanges(reached, changes), to)).toEqual([]);
      expect(changesBetween(applyChanges(reached, changes.map(reversed)), from)).toEqual([]);
    }),
    SEEDED,
  );
});

test('an export reads back as it was, also with a BOM and CRLF', async () => {
  await fc.assert(
    fc.property(configs, (config) => {
      const yaml = configToYaml(config);
      expect(parseConfig(yaml)).toEqual(config);
      expect(parseConfig(`\ufeff${yaml.replaceAll('\n', '\r\n')}`)).toEqual(config);
    }),
    SEEDED,
  );
});

test('edits of different values merge, and edits of one value do not', () => {
  const edit = (entry) => changesBetween(defaultConfig, configSchema.parse({ rules: { 'data-in-link': entry } }));
  const low = applyChanges(defaultConfig, edit({ severity: 'low' }));
  expect(applyChanges(low, edit({ enabled: false })).rules['data-in-link']).toMatchObject({
    severity: 'low',
    enabled: false,
  });
  expect(() => applyChanges(low, edit({ severity: 'critical' }))).toThrow(
    'rules.data-in-link.severity has been changed',
  );
  expect(applyChanges(low, edit({ severity: 'low' }).map(reversed))).toEqual(defaultConfig);
});

test('a path cannot lead outside the configuration', () => {
  expect(changeSchema.safeParse({ path: ['__proto__', 'polluted'], after: 1 }).success).toBe(false);
  applyChanges(defaultConfig, [{ path: ['constructor', 'prototype', 'polluted'], after: 1 }]);
  expect({}).not.toHaveProperty('polluted');
  expect(() => applyChanges(defaultConfig, [{ path: ['version', 'x'], after: 1 }])).toThrow('no place');
});

test('a schema gives the fields of its form', () => {
  const schema = z.object({
    minLength: z.int().min(4).default(8).describe('Shortest'),
    allowedHosts: z.array(z.string()).optional(),
    signature: z.object({ risk: z.enum(['low', 'high']) }).optional(),
  });
  expect(fieldsOf(schema)).toEqual([
    { name: 'minLength', label: 'Shortest', type: 'integer', required: false, default: 8, min: 4 },
    { name: 'allowedHosts', label: 'Allowed hosts', type: 'list', required: false },
    expect.objectContaining({ fields: [expect.objectContaining({ required: true, choices: ['low', 'high'] })] }),
  ]);
});

test.each(catalogue)('every setting of $id has a field', ({ settings }) => {
  expect(fieldsOf(settings).map(({ name }) => name)).toEqual(Object.keys(settings.shape));
});
