import { parseAllDocuments } from 'yaml';
import * as z from 'zod';
import type { ToolDefinition } from '@/lib/session/types';

export const MAX_TOOL_FILE_LENGTH = 20_000_000;
const MAX_DEPTH = 64;
const SHAPES = 'Expected an MCP tools/list result, or an array of OpenAI or Anthropic tools.';

/** Its message is fit to show to the person who chose the file. */
export class ToolFileError extends Error {}

const toolSchema = z.object({
  // Not `min`, which zod also applies to an object that has a `length`, and which can throw there.
  name: z.string().regex(/./s, 'It is empty'),
  description: z.string().nullish(),
  inputSchema: z.unknown().optional(),
  input_schema: z.unknown().optional(),
  parameters: z.unknown().optional(),
});

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** JSON is YAML too, but its own parser is a hundred times faster. */
function parseDocuments(text: string): unknown[] {
  try {
    return [JSON.parse(text)];
  } catch (jsonError) {
    const documents = parseAllDocuments(text, { merge: true });
    const error = documents.flatMap(({ errors }) => errors)[0];
    if (!error) return documents.map((document) => document.toJS()).filter((document) => document !== null);
    throw /^[[{]/.test(text) ? jsonError : error;
  }
}

function isTooDeep(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth > MAX_DEPTH || Object.values(value).some((child) => isTooDeep(child, depth + 1));
}

function entriesOf(document: unknown): unknown[] {
  if (Array.isArray(document)) return document;
  if (isRecord(document)) {
    if (Array.isArray(document.tools)) return document.tools;
    if (isRecord(document.result)) return entriesOf(document.result);
    if (isRecord(document.function) || ('name' in document && 'description' in document)) return [document];
  }
  throw new ToolFileError(`It holds no list of tools. ${SHAPES}`);
}

function definitionOf(entry: unknown, index: number): ToolDefinition {
  const { type, function: wrapped, custom } = isRecord(entry) ? entry : ({} as Record<string, unknown>);
  const fields = wrapped ?? custom ?? entry;
  // A provider's built-in tool, such as web search, has a type and no name.
  const builtIn =
    typeof type === 'string' && type !== 'function' && isRecord(fields) ? { name: type, ...fields } : fields;
  const { data, error } = toolSchema.safeParse(builtIn);
  if (!data) {
    const [issue] = error.issues;
    throw new ToolFileError(`Tool ${index + 1}: ${[...(issue?.path ?? []), issue?.message].join(': ')}. ${SHAPES}`);
  }
  const misspelt = Object.keys(builtIn as object).find(
    (key) => key !== 'description' && key.trim().toLowerCase() === 'description',
  );
  if (misspelt) throw new ToolFileError(`Tool ${index + 1}: "${misspelt}" must be written "description".`);
  const parameters = data.inputSchema ?? data.input_schema ?? data.parameters ?? undefined;
  return { name: data.name, description: data.description ?? '', parameters };
}

/** The definitions in a JSON or YAML text, in order. Throws `ToolFileError`. */
export function readTools(text: string): ToolDefinition[] {
  if (text.length > MAX_TOOL_FILE_LENGTH) throw new ToolFileError('It is larger than the limit of 20 MB.');
  if (text.includes('\0')) throw new ToolFileError('It is not UTF-8 text. Save it as UTF-8.');
  let documents: unknown[];
  try {
    documents = parseDocuments(text.trimEnd().replace(/^\uFEFF/, ''));
  } catch (error) {
    throw new ToolFileError(`It is neither JSON nor YAML: ${(error as Error).message.split('\n')[0]}`);
  }
  if (documents.length === 0) throw new ToolFileError(`It is empty. ${SHAPES}`);
  if (isTooDeep(documents, 0)) throw new ToolFileError(`It is nested more than ${MAX_DEPTH} levels deep.`);
  return documents.flatMap(entriesOf).map(definitionOf);
}
