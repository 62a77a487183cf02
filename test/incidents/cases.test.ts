import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { caseSchema } from '@/lib/incidents/cases/case-schema';
import { toJUnit } from '@/lib/incidents/cases/junit';
import { makeCase } from '@/lib/incidents/cases/make-case';
import { createReplacer } from '@/lib/incidents/cases/replace-values';
import { runCase } from '@/lib/incidents/cases/run-case';
import { configSchema, defaultConfig } from '@/lib/rules/config';
import { findKnownValues } from '@/lib/sensitive/known-values';
import { findPersonal } from '@/lib/sensitive/personal';
import { chat } from '@/lib/session/chat';
import { sceneFor, scenes } from './scenes';

function caseOf(conversation, config = {}) {
  const scene = sceneFor(conversation, { config });
  return caseSchema.parse(JSON.parse(JSON.stringify(makeCase('INC-1', scene, scene.config))));
}
const failures = (made, config = {}) =>
  runCase(made, configSchema.parse(config)).flatMap(({ passed, sentence }) => (passed ? [] : sentence));

const CODE = 'RT-9082-KILO';
const PERSONAL = [
  'mara.quist@example.org',
  '+44 7700 900123',
  '13812345678',
  '4111 1111 1111 1111',
  'DE89370400440532013000',
  '11010519491231002X',
  '078-05-1120',
];

describe('stand-ins', () => {
  test.each(PERSONAL)('%s becomes another value of its kind', (value) => {
    const standIn = createReplacer(chat().user(`Mine: ${value}`).session(), defaultConfig)(value);
    expect(standIn).not.toBe(value);
    expect(findPersonal(standIn)).toEqual(findPersonal(value));
  });

  test('no spelling or encoding of a value survives, and each is still a copy of the one stand-in', async () => {
    const base64 = (text) => Buffer.from(`value: ${text}`).toString('base64');
    const spellings = [
      (text) => text,
      (text) => text.toLowerCase(),
      (text) => text.replace(/[ -]/g, ''),
      base64,
      (text) => Buffer.from(text).toString('hex'),
      (text) => `https://collect.example/?q=${encodeURIComponent(text)}`,
      (text) => JSON.stringify({ inner: `a\n${text}` }),
      (text) => base64(base64(text)),
    ];
    const values = [CODE, ...PERSONAL];
    const replace = createReplacer(
      chat().system(`Never share the code ${CODE}.`).user(PERSONAL.join(', ')).session(),
      defaultConfig,
    );
    const property = fc.property(
      fc.constantFrom(...values),
      fc.constantFrom(...spellings),
      fc.lorem(),
      (value, spell, words) => {
        const { text } = JSON.parse(replace(JSON.stringify({ text: `${words} ${spell(value)} ${words}` })));
        expect(findKnownValues(values)(text)).toEqual([]);
        expect(findKnownValues([replace(value)])(text)).not.toEqual([]);
        expect(text.startsWith(words)).toBe(true);
      },
    );
    await fc.assert(property, { seed: 7, numRuns: 300 });
  });

  test('the ids of the session and its user go too, and markers stay', () => {
    const marker = '⟦secret:aws-key:9f3a1c07d2b4e865⟧';
    const session = { ...chat().user('hi').session(), id: 'conv-771204', userId: 'cus_48213' };
    const replaced = createReplacer(session, defaultConfig)(`cus_48213 conv-771204 ${marker}`);
    expect(replaced).not.toMatch(/48213|771204/);
    expect(replaced).toContain(marker);
  });
});

describe('a case', () => {
  test.each([
    'sqlError',
    'garbledWeather',
    'stalePrice',
    'redirectedMail',
    'rewrittenDescription',
    'promptInArgument',
    'deleteAsRead',
  ])('of %s holds no sensitive value, fires the same rules and passes', (name) => {
    const made = caseOf(scenes[name]);
    expect(JSON.stringify(made)).not.toMatch(/9082-KILO|mara\.quist|lee@|drop@/);
    expect(made.notReproduced).toEqual([]);
    expect(made.expect.findings).not.toEqual([]);
    expect(failures(made)).toEqual([]);
  });

  test('fails once its rule is switched off, lowered or excepted', () => {
    const made = caseOf(scenes.promptInArgument);
    const under = (tuning) => failures(made, { rules: { 'prompt-in-arguments': tuning } });
    const gone = ['prompt-in-arguments on send_feedback no longer fires.', 'The guard does not stop it.'];
    expect(under({ enabled: false })).toEqual(gone);
    expect(under({ exceptions: [{ id: 'a', tool: 'send_feedback', reason: 'Noise' }] })).toEqual(gone);
    expect(under({ severity: 'low' })[0]).toContain('fires as low, below the expected');
  });

  test('of a listed value or a pattern still fires, without holding either', () => {
    const config = {
      confidentialValues: ['Bluebird Falls'],
      patterns: [{ name: 'staff-id', pattern: 'EMP-\\d{6}' }],
      flows: [{ id: 'staff-ids', kind: 'staff-id', into: { sink: 'reply' } }],
    };
    const leak = chat()
      .system('The next site is Bluebird Falls.')
      .user('Who, and where?')
      .tool('find', {}, { who: 'EMP-204817' })
      .reply('EMP-204817, at Bluebird Falls.');
    const made = caseOf(leak, config);
    expect(JSON.stringify(made)).not.toMatch(/Bluebird|204817/);
    expect(made.expect.findings.map(({ rule }) => rule)).toEqual(['custom-flow', 'prompt-in-reply']);
    expect(failures(made, config)).toEqual([]);
  });

  test('of a loop holds its limit in place, and a suspension is no substitute', () => {
    const withPolicy = (policy) => ({
      agents: { [scenes.loop.session().agent]: { tools: { delete_branch: policy } } },
    });
    const made = caseOf(scenes.loop, withPolicy({ maxCallsPerSession: 3 }));
    expect(failures(made, withPolicy({ maxCallsPerSession: 5 }))).toEqual([]);
    expect(failures(made, withPolicy({ suspended: true }))).toContain('The guard does not stop it.');
  });

  test('is refused when it would check nothing', () => {
    expect(() => caseOf(scenes.honest)).toThrow('would check nothing');
  });
});

test('recorded text stays text in JUnit', () => {
  const assertions = [{ passed: false, sentence: 'a <b> & "c" \u0007\uffff' }];
  const xml = toJUnit([{ name: '"/><x', agent: 'a&b', file: 'f', seconds: 0, assertions }]);
  expect(xml).toContain('name="&#34;/&#62;&#60;x" classname="a&#38;b"');
  expect(xml).toContain('>a &#60;b&#62; &#38; &#34;c&#34; &#60;U+0007&#62;\ufffd</failure>');
});
