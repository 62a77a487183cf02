import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { createLineage } from '@/lib/lineage/lineage';
import { rules } from '@/lib/rules/catalogue';
import { configSchema } from '@/lib/rules/config';
import { describeFinding } from '@/lib/rules/describe';
import { runRules } from '@/lib/rules/run';

function run(example, id) {
  const session = ('chat' in example ? example.chat : example).session();
  const lineage = createLineage(session);
  const findings = runRules(session, lineage, configSchema.parse(example.config ?? {}));
  return { session, lineage, findings: findings.filter(({ rule }) => rule === id) };
}

test('rule ids are unique', () => {
  expect(new Set(rules.map(({ id }) => id)).size).toBe(rules.length);
});

describe.each(rules)('$id', (rule) => {
  test('has examples of both kinds, and settings that a form can show', () => {
    expect(rule.examples.fires.length * rule.examples.quiet.length).toBeGreaterThan(0);
    for (const setting of Object.values(z.toJSONSchema(rule.settings).properties ?? {})) {
      expect(setting).toMatchObject({ default: expect.anything(), description: expect.any(String) });
    }
  });

  test.each(rule.examples.fires.map((example, index) => [index, example]))('fires on example %i', (_, example) => {
    const { session, lineage, findings } = run(example, rule.id);
    expect(findings).not.toEqual([]);
    for (const finding of findings) {
      expect(describeFinding(finding)).toMatch(/^(?!.*undefined)\S.*\.$/);
      for (const { step, path, start, end } of [finding.sink, finding.source, ...finding.hops].filter(Boolean)) {
        const fields = lineage.fieldsOf(session.steps.find(({ id }) => id === step));
        expect(start).toBeLessThanOrEqual(end);
        expect(end).toBeLessThanOrEqual(fields.find((field) => field.path === path).text.length);
      }
    }
  });

  test.each(rule.examples.quiet.map((example, index) => [index, example]))('is quiet on example %i', (_, example) => {
    expect(run(example, rule.id).findings).toEqual([]);
  });
});
