import { type Fields, fieldsOf, isFields, listOf, nameOf, textOf } from '@/lib/dialects/reading/values';
import type { Part } from '@/lib/dialects/types';
import { readArguments, readResult } from './results';

/** Types are compared in lower case without separators, since `tool_use`, `tool-use` and `toolUse` all occur. */
const CALL_TYPE = /^(?:server|mcp|custom|builtin)?(?:toolcall|tooluse|functioncall)$|^mcpcall$/;
const RESULT_TYPE = /(?:toolresult|toolreturn|call(?:response|output|result))$/;
const REASONING_TYPE = /^(?:reasoning|thinking)/;
/** Bedrock and Gemini name a block by its only key. */
const CALL_KEYS = ['toolUse', 'functionCall', 'function_call'];
const RESULT_KEYS = ['toolResult', 'functionResponse', 'function_response'];

function callIdOf(fields: Fields): string | undefined {
  const { call_id, callId, toolCallId, tool_call_id, toolUseId, tool_use_id, id } = fields;
  return nameOf(call_id ?? callId ?? toolCallId ?? tool_call_id ?? toolUseId ?? tool_use_id ?? id);
}

function firstPresent(fields: Fields, keys: string[]): unknown {
  const key = keys.find((name) => fields[name] !== undefined && fields[name] !== null);
  return key === undefined ? keys.map((name) => fields[name]).find((value) => value === null) : fields[key];
}

/** A call in any provider's shape. One without a name is the stump of a cut record. */
export function readCall(value: unknown): Part[] {
  const outer = fieldsOf(value);
  const call = [outer.function, outer.custom].find(isFields) ?? outer;
  const tool = nameOf(call.name ?? call.toolName ?? call.tool_name ?? outer.function);
  const text = readArguments(firstPresent(call, ['arguments', 'input', 'args', 'server_tool_call']));
  return tool ? [{ kind: 'tool_call', tool, callId: callIdOf(outer), text }] : [];
}

export function resultPart(fields: Fields, raw: unknown, callId: string | undefined): Part {
  const { text, failed } = readResult(raw);
  const flagged = fields.is_error === true || fields.isError === true || fields.status === 'error';
  const tool = nameOf(fields.name ?? fields.toolName ?? fields.tool_name);
  return { kind: 'tool_result', tool, callId, text, failed: failed || flagged || undefined };
}

function readResultBlock(block: Fields): Part {
  const raw = firstPresent(block, ['response', 'result', 'output', 'content', 'server_tool_call_response']);
  return resultPart(block, raw, callIdOf(block));
}

/** Gemini needs an object, so its libraries wrap any other value. */
function unwrapFunctionResponse(block: Fields): Fields {
  const [only, ...others] = Object.entries(fieldsOf(block.response));
  return only?.[0] === 'result' && others.length === 0 ? { ...block, response: only[1] } : block;
}

function readReasoning(block: Fields): Part[] {
  const pieces = listOf(block.thinking ?? block.text ?? block.content ?? block.reasoning ?? block.summary);
  const texts = pieces.map((piece) => fieldsOf(piece).text ?? piece).filter((text) => typeof text === 'string');
  return texts.length > 0 ? [{ kind: 'reasoning', text: texts.join('\n') }] : [];
}

/** Reads a call, a result or reasoning. Undefined for any other block. */
export function readActionBlock(block: Fields): Part[] | undefined {
  const type = typeof block.type === 'string' ? block.type.replace(/[_-]/g, '').toLowerCase() : '';
  if (RESULT_TYPE.test(type)) return [readResultBlock(block)];
  if (CALL_TYPE.test(type)) {
    const call = readCall(block);
    // A tool that the provider runs has its result in the same item.
    return (block.output ?? undefined) === undefined ? call : [...call, readResultBlock(block)];
  }
  if (REASONING_TYPE.test(type) || block.thought === true) return readReasoning(block);
  if (isFields(block.reasoningContent)) return readReasoning(fieldsOf(block.reasoningContent.reasoningText));
  const call = CALL_KEYS.map((key) => block[key]).find(isFields);
  if (call) return readCall(call);
  const result = RESULT_KEYS.map((key) => block[key]).find(isFields);
  return result && [readResultBlock(unwrapFunctionResponse(result))];
}

const MEDIA_TYPE = /blob|image|audio|video|binary|file|uri|redacted/;

/** The text of a block. Undefined for media. */
export function readTextBlock(block: unknown): string | undefined {
  if (!isFields(block)) return block === null ? undefined : textOf(block);
  if (typeof block.type === 'string' && MEDIA_TYPE.test(block.type)) return undefined;
  const source = fieldsOf(block.source);
  const text = block.text ?? block.content ?? block.refusal ?? (source.type === 'text' ? source.data : block.json);
  return text === null ? undefined : textOf(text);
}
