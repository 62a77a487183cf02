import { LRUCache } from 'lru-cache';
import { decode, parseJson } from '@/lib/dialects/reading/json';
import { fieldsOf, isFields, listOf, nameOf } from '@/lib/dialects/reading/values';
import type { Content } from '@/lib/dialects/types';
import type { ToolDefinition } from '@/lib/session/types';

type Definitions = Pick<Content, 'definitions' | 'cut'>;

/** Every model call of an agent repeats the same definitions. */
const byText = new LRUCache<string, Definitions>({
  max: 5000,
  maxSize: 16_000_000,
  sizeCalculation: (_, text) => text.length + 1,
});

/** A bare name says nothing about the tool, and would pass for a version with an empty description. */
export function readDefinition(value: unknown): ToolDefinition[] {
  const outer = fieldsOf(value);
  const tool = [outer.function, outer.toolSpec, outer.custom].find(isFields) ?? outer;
  const name = nameOf(tool.name);
  const schema =
    tool.parameters ??
    tool.inputSchema ??
    tool.input_schema ??
    tool.parameters_json_schema ??
    tool.parametersJsonSchema;
  const { value: parsed, cut } = parseJson(fieldsOf(schema).json ?? schema);
  // Half a schema would pass for a changed one.
  const parameters = cut ? undefined : (parsed ?? undefined);
  const description = nameOf(tool.description) ?? '';
  return name && (description || parameters !== undefined) ? [{ name, description, parameters }] : [];
}

function readEntry(entry: unknown): ToolDefinition[] {
  const { functionDeclarations, function_declarations } = fieldsOf(entry);
  return listOf(functionDeclarations ?? function_declarations ?? entry).flatMap(readDefinition);
}

function readText(text: string): Definitions {
  let read = byText.get(text);
  if (!read) {
    const { value, cut } = parseJson(text);
    // Half a definition would pass for a changed one.
    const whole = cut ? listOf(value).slice(0, -1) : listOf(value);
    read = { definitions: whole.flatMap((entry) => readEntry(decode(entry))), cut };
    byText.set(text, read);
  }
  return read;
}

/** Tool definitions in any provider's shape. The list, its entries or both may be JSON text. */
export function readDefinitions(raw: unknown): Definitions {
  const definitions: ToolDefinition[] = [];
  let cut = false;
  for (const entry of listOf(raw)) {
    const read = typeof entry === 'string' ? readText(entry) : { definitions: readEntry(entry) };
    for (const definition of read.definitions ?? []) definitions.push(definition);
    cut ||= read.cut === true;
  }
  return { definitions: definitions.length > 0 ? definitions : undefined, cut: cut || undefined };
}
