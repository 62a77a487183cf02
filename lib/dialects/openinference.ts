import type { Attributes } from '@/lib/otlp/types';
import { readDefinition, readDefinitions } from './formats/definitions';
import { readMessage, type Speaker } from './formats/messages';
import { readRequest, readResponse, readRunMessage } from './formats/payloads';
import { readArguments, resultContent } from './formats/results';
import { indexedLists } from './reading/indexed';
import { looksCut } from './reading/json';
import { type Fields, lookUp, nameOf, textOf } from './reading/values';
import type { Content, Dialect, Messages, Part, RecordedSpan, Role } from './types';

const KIND = 'openinference.span.kind';
const HIDDEN = '__REDACTED__';
const ROLES: Record<string, Role> = {
  LLM: 'model',
  TOOL: 'tool',
  AGENT: 'agent',
  CHAIN: 'chain',
  RETRIEVER: 'retrieval',
  RERANKER: 'aside',
  GUARDRAIL: 'aside',
  EVALUATOR: 'aside',
};

const shown = (value: unknown): unknown => (value === HIDDEN ? undefined : value);

function roleOf({ attributes, droppedAttributes }: RecordedSpan): Role | undefined {
  if (attributes[KIND] !== undefined) return lookUp(ROLES, nameOf(attributes[KIND])?.toUpperCase());
  // The attribute limit can take the kind too.
  const hasMessages =
    droppedAttributes > 0 && Object.keys(attributes).some((key) => key.startsWith('llm.input_messages.'));
  return hasMessages ? 'model' : undefined;
}

function toCall(item: Fields): Fields {
  return {
    id: item['tool_call.id'],
    name: item['tool_call.function.name'],
    arguments: shown(item['tool_call.function.arguments']),
  };
}

function toBlock(item: Fields): Fields {
  if (item['tool_call.function.name'] !== undefined) return { type: 'tool_call', ...toCall(item) };
  return { type: item['message_content.type'], text: shown(item['message_content.text']) };
}

function readFlatMessage(item: Fields, speaker: Speaker): Part[] {
  const callId = item['message.tool_call_id'];
  const role = callId === undefined ? item['message.role'] : 'tool';
  // Without its role, a message is what the attribute limit left of one.
  if (role === undefined && speaker === 'user') return [];
  const list = indexedLists(item);
  const blocks = list('message.contents').map(toBlock);
  const calls = list('message.tool_calls').map(toCall);
  const legacyName = item['message.function_call_name'];
  if (legacyName) calls.push({ name: legacyName, arguments: item['message.function_call_arguments_json'] });
  const content = shown(item['message.content']) || (blocks.length > 0 ? blocks : shown(item['message.content']));
  return readMessage({ role, content, name: item['message.name'], tool_call_id: callId, tool_calls: calls }, speaker);
}

function readFlat(items: Fields[], speaker: Speaker): Messages | undefined {
  return items.length > 0 ? { parts: items.flatMap((item) => readFlatMessage(item, speaker)) } : undefined;
}

const lacksCallId = ({ kind, callId }: Part): boolean => kind === 'tool_call' && callId === undefined;

/** The raw payload wins when it is whole and holds no less. */
function fuller(flat: Messages | undefined, raw: Messages | undefined): Messages | undefined {
  if (!flat || !raw) return flat ?? raw;
  const size = ({ parts }: Messages): number => parts.filter(({ kind, text }) => kind !== 'system' && text).length;
  const calls = ({ parts }: Messages): number => parts.filter(({ kind }) => kind === 'tool_call').length;
  const isFuller = size(raw) > size(flat) || (calls(flat) > 0 && calls(raw) >= calls(flat) && size(raw) === size(flat));
  return isFuller && !raw.cut ? raw : flat;
}

function readModel({ attributes, droppedAttributes }: RecordedSpan): Content {
  const list = indexedLists(attributes);
  const items = list('llm.input_messages');
  const [flatInput, flatOutput] = [readFlat(items, 'user'), readFlat(list('llm.output_messages'), 'reply')];
  const [rawInput, rawOutput] = [shown(attributes['input.value']), shown(attributes['output.value'])];
  const tools = readDefinitions(list('llm.tools').map((item) => item['tool.json_schema']));
  const flatSystem = flatInput?.parts.filter(({ kind }) => kind === 'system') ?? [];

  // Flattening loses Anthropic's system prompt, all but one result of a user message, and LangChain's call ids.
  const isComplete =
    droppedAttributes === 0 &&
    flatSystem.length > 0 &&
    !flatInput?.parts.some(lacksCallId) &&
    !items.some((item) => item['message.role'] === 'user' && item['message.tool_call_id'] !== undefined);
  const request = isComplete ? {} : readRequest(rawInput);
  const settings = tools.definitions && isComplete ? {} : readRequest(attributes['llm.invocation_parameters']);
  const input = fuller(flatInput, request.input);
  const output =
    !flatOutput || flatOutput.parts.some(lacksCallId) ? fuller(flatOutput, readResponse(rawOutput)) : flatOutput;
  // JavaScript drops the newest attributes, the output among them.
  if (input && input === flatInput && droppedAttributes > 0 && !output) input.cut = true;

  const wholeTools = droppedAttributes > 0 ? (request.definitions ?? settings.definitions) : undefined;
  return {
    model: nameOf(attributes['llm.model_name']),
    system: flatSystem.length > 0 ? { parts: flatSystem } : (request.system ?? settings.system),
    input,
    output,
    definitions: wholeTools ?? tools.definitions ?? request.definitions ?? settings.definitions,
    cut: tools.cut || looksCut(rawInput) || looksCut(rawOutput) || undefined,
    hidden: items.some((item) => Object.values(item).includes(HIDDEN)) || undefined,
  };
}

function readTool(attributes: Attributes): Content {
  const { result, failed, callId } = resultContent(shown(attributes['output.value']));
  const definitions = readDefinition({ name: attributes['tool.name'], description: attributes['tool.description'] });
  return {
    callId: nameOf(attributes['tool.id'] ?? attributes['tool_call.id']) ?? callId,
    arguments: readArguments(shown(attributes['input.value'])),
    result,
    failed,
    definitions: definitions.length > 0 ? definitions : undefined,
  };
}

export const openInference: Dialect = {
  identify(span) {
    const role = roleOf(span);
    const { attributes } = span;
    return role && { role, name: nameOf(role === 'tool' ? attributes['tool.name'] : attributes['agent.name']) };
  },

  read(span, role) {
    if (!roleOf(span)) return undefined;
    const { attributes } = span;
    if (role === 'model') return readModel(span);
    if (role === 'tool') return readTool(attributes);
    if (role === 'retrieval') {
      const items = indexedLists(attributes)('retrieval.documents');
      const documents = items.map((item) => ({
        id: nameOf(item['document.id']),
        text: textOf(shown(item['document.content'])),
      }));
      return documents.length > 0 ? { documents } : undefined;
    }
    return {
      input: readRunMessage(shown(attributes['input.value']), 'user'),
      output: readRunMessage(shown(attributes['output.value']), 'reply'),
    };
  },
};
