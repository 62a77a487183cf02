import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { stringify } from 'yaml';
import { decode } from '@/lib/dialects/reading/json';
import { readFields } from '@/lib/lineage/fields';
import { auditTool } from '@/lib/policy/audit-tool';
import { definitionHash } from '@/lib/policy/definition-hash';
import { readTools, ToolFileError } from '@/lib/policy/read-tools';
import { buildSessions } from '@/lib/session/build';
import { CAPTURES, loadCapture } from '../dialects/captures';
import { chatAttributes, span } from '../support/spans';
import { expectSoundAnalysis } from './analyse';
import { byteEdits, damage, graft, grafts, place, runs, shape, soup } from './generators';

const written = fc.oneof(
  shape.map((value) => JSON.stringify(value)),
  shape.map((value) => stringify({ id: 1, value })),
  shape.map((value) => JSON.stringify({ nested: JSON.stringify(value) }).replaceAll('"', "'")),
);
const texts = fc.oneof(
  soup,
  written,
  fc.tuple(written, byteEdits).map(([text, edits]) => `${damage(Buffer.from(text), edits)}`),
  fc
    .tuple(fc.constantFrom('{"a":', '[', "{'a': ", 'a: 1\nb: ', '- a\n- ', 'Row(a='), soup)
    .map((parts) => parts.join('')),
);

it('reads any tool result into fields with pointers, and loses no value that stands before the damage', async () => {
  const openings = fc.constantFrom('', '{"k":"MARK7731","v":', "['MARK7731', ", 'k: MARK7731\nv: ');
  await fc.assert(
    fc.property(openings, texts, (opening, rest) => {
      const fields = readFields({ kind: 'tool_result', text: opening + rest } as never, 0);
      expect(fields.filter(({ path, text }) => !/^(?:$|\/)/.test(path) || typeof text !== 'string')).toEqual([]);
      if (opening) expect(fields.map(({ text }) => text).join()).toContain('MARK7731');
    }),
    runs(4000),
  );
});

it('analyses a session in which any text is said, returned and repeated', async () => {
  let links = 0;
  await fc.assert(
    fc.property(soup, texts, soup, (user, result, more) => {
      const spans = [span(chatAttributes({ user, result, reply: result + more }))];
      for (const session of buildSessions({ spans, logs: [] })) links += expectSoundAnalysis(session);
    }),
    runs(500),
  );
  expect(links).toBeGreaterThan(100);
});

it.each(CAPTURES.filter((name) => !name.endsWith('-long')))(
  'analyses %s with its payloads bent out of shape',
  async (name) => {
    const capture = loadCapture(name);
    const changes = fc.array(fc.tuple(fc.nat(), grafts, shape), { minLength: 5, maxLength: 15 });
    await fc.assert(
      fc.property(changes, (picked) => {
        const telemetry = structuredClone(capture);
        const records = [...telemetry.spans, ...telemetry.spans.flatMap(({ events }) => events), ...telemetry.logs];
        const slots = records.flatMap(({ attributes }) => Object.keys(attributes).map((key) => ({ attributes, key })));
        const payloads = slots.filter(({ attributes, key }) => /^[[{]/.test(`${attributes[key]}`));
        for (const [pick, inside, value] of picked) {
          const payload = payloads[place(pick, payloads.length)];
          if (payload) {
            const { attributes, key } = payload;
            attributes[key] = JSON.stringify(graft(decode(attributes[key]), inside));
          }
          const { attributes, key } = slots[place(pick + 1, slots.length)];
          attributes[key] = value;
        }
        for (const session of buildSessions(telemetry)) expectSoundAnalysis(session);
      }),
      runs(8),
    );
  },
);

it('reads, hashes and audits a damaged file of tools, or says what is wrong with it', async () => {
  const inputSchema = { type: 'object', properties: { q: { type: 'string', description: 'Words to find.' } } };
  const list = { tools: [{ name: 'search', description: 'Finds articles.', inputSchema }, { name: 'ping' }] };
  const files = fc.oneof(
    grafts.map((changes) => JSON.stringify(graft(list, changes.slice(0, 2)))),
    byteEdits.map((edits) => `${damage(Buffer.from(stringify(list)), edits)}`),
    soup.map((text) => `- name: a\n  description: ${text}`),
  );
  let audited = 0;
  await fc.assert(
    fc.property(files, (text) => {
      try {
        for (const tool of readTools(text)) {
          expect(`${definitionHash(tool)} ${auditTool(tool, {}).verdict}`).toMatch(/^[0-9a-f]{64} \w+$/);
          audited++;
        }
      } catch (error) {
        if (!(error instanceof ToolFileError)) throw error;
      }
    }),
    runs(1000),
  );
  expect(audited).toBeGreaterThan(200);
});
