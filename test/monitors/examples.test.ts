import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { describeFinding } from '@/lib/rules/describe';
import { monitors } from '@/lib/rules/monitors/list';
import { parseConfig } from '@/lib/rules/parse-config';

const firingsOf = (monitor, history) =>
  monitor.appliesTo?.(history) === false ? [] : monitor.watch(history, monitor.settings.parse({})).firings;
const numbered = (examples) => examples.map((example, index) => [index, example]);

describe.each(monitors)('$id', (monitor) => {
  const { fires, quiet } = monitor.examples();

  test('has settings that a form can show and a configuration can hold', () => {
    for (const setting of Object.values(z.toJSONSchema(monitor.settings).properties ?? {})) {
      expect(setting).toMatchObject({ default: expect.anything(), description: expect.any(String) });
    }
    const config = (settings) => JSON.stringify({ rules: { [monitor.id]: { settings } } });
    expect(parseConfig(config(monitor.settings.parse({}))).rules).toHaveProperty(monitor.id);
    expect(() => parseConfig(config({ unheardOf: 1 }))).toThrow('unheardOf');
  });

  test.each(numbered(fires))('fires once on example %i', (_, history) => {
    const sentences = firingsOf(monitor, history).map(({ facts }) => describeFinding({ rule: monitor.id, facts }));
    expect(sentences).toEqual([expect.stringMatching(/^(?!.*(?:undefined|NaN))\S.* .*\.$/)]);
  });

  test.each(numbered(quiet))('is quiet on example %i', (_, history) => {
    expect(firingsOf(monitor, history)).toEqual([]);
  });
});
