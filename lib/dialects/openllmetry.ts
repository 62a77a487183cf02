import { readDefinitions } from './formats/definitions';
import { readMessage, type Speaker } from './formats/messages';
import { readRunMessage } from './formats/payloads';
import { readArguments, resultContent } from './formats/results';
import { indexedLists } from './reading/indexed';
import { decode, parseJson } from './reading/json';
import { type Fields, fieldsOf, idsUnder, isFields, listOf, lookUp, nameOf } from './reading/values';
import type { Content, Dialect, Messages, Part, RecordedSpan, Role } from './types';

const ROLES: Record<string, Role> = { agent: 'agent', tool: 'tool', workflow: 'chain', task: 'chain' };
const MODEL_REQUESTS = new Set<unknown>(['chat', 'completion']);
const RESULT_EVENT = 'db.query.result';
const associatedIds = idsUnder('traceloop.association.properties.');

function roleOf({ attributes, events, name }: RecordedSpan): Role | undefined {
  if (MODEL_REQUESTS.has(attributes['llm.request.type'])) return 'model';
  if ((attributes['gen_ai.prompt.0.role'] ?? attributes['gen_ai.prompt.0.content']) !== undefined) return 'model';
  if (name === 'tools/list.mcp') return 'listing';
  if (events.some((event) => event.name === RESULT_EVENT)) return 'retrieval';
  return lookUp(ROLES, attributes['traceloop.span.kind']);
}

function readIndexedMessage(item: Fields, speaker: Speaker): Part[] {
  const legacyCall = { name: item['function_call.name'], arguments: item['function_call.arguments'] };
  const calls = indexedLists(item)('tool_calls').map((call) => ({
    id: call.id,
    name: call.name ?? call['function.name'],
    arguments: call.arguments ?? call['function.arguments'],
  }));
  // An assistant message without text is written as `null`, and a list of blocks as JSON.
  const text = item.content === 'null' && item.role !== 'tool' ? undefined : item.content;
  const blocks = item.role === 'tool' ? undefined : decode(text);
  const content = Array.isArray(blocks) && fieldsOf(blocks[0]).type !== undefined ? blocks : text;
  const message = { role: item.role, content, tool_call_id: item.tool_call_id, tool_calls: [...calls, legacyCall] };
  return readMessage(message, speaker);
}

function readModel({ attributes, droppedAttributes }: RecordedSpan): Content | undefined {
  const isIndexed =
    attributes['llm.request.type'] ?? attributes['gen_ai.system'] ?? attributes['gen_ai.prompt.0.content'];
  if (isIndexed === undefined && attributes['gen_ai.operation.name'] === undefined) return undefined;
  const list = indexedLists(attributes);
  const messages = (name: string, speaker: Speaker): Messages | undefined => {
    // Without its role, a message is what the attribute limit left of one.
    const items = list(name).filter((item) => item.role !== undefined || droppedAttributes === 0);
    return items.length > 0 ? { parts: items.flatMap((item) => readIndexedMessage(item, speaker)) } : undefined;
  };
  const functions = list('llm.request.functions').map((item) => ({ parameters: item.arguments, ...item }));
  const [input, output] = [messages('gen_ai.prompt', 'user'), messages('gen_ai.completion', 'reply')];
  // JavaScript drops the newest attributes, the output among them.
  if (input && !output && droppedAttributes > 0) input.cut = true;
  return { ...readDefinitions(functions), input, output };
}

/** A wrapped function's input is `{args, kwargs}`. */
function functionInput(input: unknown): unknown {
  const { args, kwargs, inputs } = fieldsOf(input);
  if (!Array.isArray(args)) return inputs ?? input;
  if (args.length === 0) return kwargs;
  if (Object.keys(fieldsOf(kwargs)).length > 0) return { ...args, ...fieldsOf(kwargs) };
  return args.length === 1 ? args[0] : args;
}

function readTool(rawInput: unknown, rawOutput: unknown): Content {
  const { value: input, cut } = parseJson(rawInput);
  if (!isFields(input) || input.tool_name === undefined) {
    return { ...resultContent(rawOutput), arguments: readArguments(functionInput(input)), cut: cut || undefined };
  }
  const { result, is_error } = fieldsOf(decode(rawOutput));
  const content = resultContent(result ?? rawOutput);
  return { ...content, arguments: readArguments(input.arguments), failed: is_error === true || content.failed };
}

/** OpenLLMetry (Traceloop). Recent versions write model calls as GenAI, and earlier ones as indexed keys. */
export const openLlmetry: Dialect = {
  identify: (span) => ({
    role: roleOf(span),
    name: nameOf(span.attributes['traceloop.entity.name']),
    ...associatedIds(span.attributes),
  }),

  read(span, role) {
    if (role === 'model') return readModel(span);
    const { attributes, events } = span;
    if (role === 'retrieval') {
      const documents = events
        .filter(({ name }) => name === RESULT_EVENT)
        .map(({ attributes: row }) => ({
          id: nameOf(row[`${RESULT_EVENT}.id`]),
          text: nameOf(row[`${RESULT_EVENT}.document`] ?? row[`${RESULT_EVENT}.metadata`]),
        }));
      return documents.length > 0 ? { documents } : undefined;
    }
    const [input, output] = [attributes['traceloop.entity.input'], attributes['traceloop.entity.output']];
    if (input === undefined && output === undefined) return undefined;
    if (role === 'tool') return readTool(input, output);
    if (role === 'listing') {
      const { value, cut } = parseJson(output);
      return readDefinitions(listOf(fieldsOf(value).tools).slice(0, cut ? -1 : undefined));
    }
    return { input: readRunMessage(functionInput(decode(input)), 'user'), output: readRunMessage(output, 'reply') };
  },
};
