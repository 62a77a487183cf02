import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { definitionHash } from '@/lib/policy/definition-hash';
import { readTools, ToolFileError } from '@/lib/policy/read-tools';

const parameters = { type: 'object', properties: { a: { type: 'string' }, b: {} }, required: ['a', 'b'] };
const tool = { name: 'add', description: 'Adds 两个数.' };
const definition = { ...tool, parameters };

describe('readTools', () => {
  test.each([
    ['MCP result', { tools: [{ ...tool, inputSchema: parameters }] }],
    ['JSON-RPC response', { jsonrpc: '2.0', id: 1, result: { tools: [{ ...tool, inputSchema: parameters }] } }],
    ['OpenAI chat', [{ type: 'function', function: definition }]],
    ['OpenAI responses', [{ type: 'function', ...definition }]],
    ['Anthropic', [{ ...tool, input_schema: parameters }]],
    ['single tool', definition],
  ])('%s, as JSON, as YAML and as Windows saves it', (_, file) => {
    const json = JSON.stringify(file, null, 2);
    for (const text of [json, stringify(file), `\uFEFF${json.replaceAll('\n', '\r\n')}\r\n`]) {
      expect(readTools(text)).toEqual([definition]);
    }
  });

  test("a provider's built-in tool is named by its type", () => {
    expect(readTools('[{"type": "web_search"}]')).toEqual([{ name: 'web_search', description: '' }]);
  });

  test.each([
    ['', /empty/],
    ['{"tools": [', /neither JSON nor YAML/],
    ['{"servers": []}', /no list of tools/],
    ['[{"name": "a"}, {"description": "b"}]', /Tool 2: name/],
    ['[{"name": "a", "Description": "b"}]', /must be written "description"/],
    [`${'['.repeat(5000)}${']'.repeat(5000)}`, /nested/],
    ['&a [*a]', /nested/],
  ])('refuses bad input %#', (text, message) => {
    expect(() => readTools(text)).toThrow(message);
  });

  test('any input gives tools or a clear error', async () => {
    await fc.assert(
      fc.property(fc.oneof(fc.json(), fc.string()), (text) => {
        try {
          expect(Array.isArray(readTools(text))).toBe(true);
        } catch (error) {
          expect(error).toBeInstanceOf(ToolFileError);
        }
      }),
      { seed: 6, numRuns: 300 },
    );
  });
});

describe('definitionHash', () => {
  test('never changes, since it is stored', () => {
    expect(definitionHash(definition)).toBe('09615ed17e398c62db7962050e0e909c7f9594ffb3888e0be4e3f1c2efbec318');
  });

  test('ignores the order of keys and of required names', () => {
    const shuffled = { required: ['b', 'a'], properties: { b: {}, a: { type: 'string' } }, type: 'object' };
    expect(definitionHash({ parameters: shuffled, ...tool })).toBe(definitionHash(definition));
  });

  test('sees an invisible character and a changed schema', () => {
    const versions = [definition, { ...definition, description: `${tool.description}\u200b` }, tool];
    expect(new Set(versions.map(definitionHash)).size).toBe(3);
  });
});
