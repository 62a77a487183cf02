import { parseJson } from '@/lib/dialects/reading/json';
import { type Fields, fieldsOf, isFields, nameOf, textOf } from '@/lib/dialects/reading/values';
import { fromLangChain } from './langchain';

export interface ToolResult {
  text?: string;
  failed?: boolean;
  callId?: string;
}

interface Unwrapped extends Omit<ToolResult, 'text'> {
  inner: unknown;
}

const MAX_WRAPPERS = 8;
/** Spares the parse of the many results that cannot be wrappers. */
const MAY_BE_WRAPPED =
  /^\s*(?:"|\[\s*\{\s*"(?:type|json|text)"|\{\s*"(?:type|text|value|content|\$value|lc|output|isError|structuredContent|_?meta|caveat|external_data)"|\{\s*"status"\s*:\s*"\w{7}"\s*,\s*"(?:caveat|external_data)")/;
const TYPED_VALUES = new Set<unknown>(['text', 'json', 'content', 'error-text', 'error-json']);
const TEXT_BLOCKS = new Set<unknown>(['text', 'input_text', 'output_text']);
const TEXT_BLOCK_KEYS = new Set([
  'type',
  'text',
  'content',
  'annotations',
  'meta',
  '_meta',
  'cache_control',
  'citations',
]);
const MEDIA_BLOCKS = new Set<unknown>(['image', 'audio', 'input_image', 'image_url']);
const MCP_RESULT_KEYS = new Set(['content', 'isError', 'structuredContent', 'meta', '_meta']);

function hasOnly(fields: Fields, keys: Set<string>): boolean {
  return Object.keys(fields).every((key) => keys.has(key));
}

function blockText(block: unknown): string | undefined {
  const fields = fieldsOf(block);
  const text = fields.text ?? fields.content;
  return TEXT_BLOCKS.has(fields.type) && typeof text === 'string' && hasOnly(fields, TEXT_BLOCK_KEYS)
    ? text
    : undefined;
}

function unwrapBlocks(blocks: unknown[]): Unwrapped | undefined {
  const first = fieldsOf(blocks[0]);
  if (blocks.length === 1 && Object.keys(first).length === 1 && ('json' in first || 'text' in first)) {
    return { inner: 'json' in first ? first.json : first.text };
  }
  const texts = blocks.filter((block) => !MEDIA_BLOCKS.has(fieldsOf(block).type)).map(blockText);
  return texts.length > 0 && !texts.includes(undefined) ? { inner: texts.join('\n') } : undefined;
}

function unwrapOnce(value: unknown): Unwrapped | undefined {
  if (Array.isArray(value)) return unwrapBlocks(value);
  if (!isFields(value)) return undefined;
  const size = Object.keys(value).length;
  if (size === 1 && '$value' in value) return { inner: value.$value };
  // The envelope of headwater-sdk.
  if (size <= 3 && 'status' in value && 'external_data' in value) return { inner: value.external_data };
  if (size === 2 && 'value' in value && TYPED_VALUES.has(value.type)) {
    return { inner: value.value, failed: String(value.type).startsWith('error') || undefined };
  }
  if (blockText(value) !== undefined) return { inner: blockText(value) };
  if (Array.isArray(value.content) && hasOnly(value, MCP_RESULT_KEYS)) {
    const blocks = unwrapBlocks(value.content);
    if (blocks || 'isError' in value) {
      return {
        inner: blocks?.inner ?? value.structuredContent ?? value.content,
        failed: value.isError === true || undefined,
      };
    }
  }
  const message = fromLangChain(size === 1 && isFields(value.output) ? value.output : value);
  if (message?.role !== 'tool' || message.tool_call_id === undefined) return undefined;
  return {
    inner: message.content,
    failed: message.status === 'error' || undefined,
    callId: nameOf(message.tool_call_id),
  };
}

/** A tool's own return value. Text that holds no wrapper comes back untouched. */
export function readResult(raw: unknown): ToolResult {
  let current = raw;
  let failed: boolean | undefined;
  let callId: string | undefined;
  for (let depth = 0; depth < MAX_WRAPPERS; depth++) {
    if (typeof current === 'string' && !MAY_BE_WRAPPED.test(current)) break;
    const { value, cut } = parseJson(current);
    if (cut) break;
    const unwrapped = typeof value === 'string' && value !== current ? { inner: value } : unwrapOnce(value);
    if (!unwrapped) break;
    current = unwrapped.inner;
    failed ??= unwrapped.failed;
    callId ??= unwrapped.callId;
  }
  return { text: textOf(current), failed, callId };
}

/** The same, as the fields of a tool span's content. */
export function resultContent(raw: unknown): { result?: string; failed?: boolean; callId?: string } {
  const { text, failed, callId } = readResult(raw);
  return { result: text, failed, callId };
}

/** Arguments as JSON text, without the extra quoting that some senders add. */
export function readArguments(raw: unknown): string | undefined {
  const value = typeof raw === 'string' && raw.startsWith('"{') ? parseJson(raw).value : raw;
  return value === null ? '' : textOf(value);
}
