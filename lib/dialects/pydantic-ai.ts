import { readDefinitions } from './formats/definitions';
import { readRunMessage } from './formats/payloads';
import { readArguments, resultContent } from './formats/results';
import { readMessageEvents } from './genai-events';
import { decode, parseJson } from './reading/json';
import { fieldsOf, idsUnder, listOf, nameOf } from './reading/values';
import type { Content, Dialect, RecordedSpan } from './types';

const CONTENT_KEYS = [
  'gen_ai.system_instructions',
  'gen_ai.input.messages',
  'gen_ai.output.messages',
  'gen_ai.tool.call.arguments',
  'gen_ai.tool.call.result',
  'tool_arguments',
  'tool_response',
  'events',
];
const metadataIds = idsUnder('');

function isPydantic({ attributes }: RecordedSpan): boolean {
  return attributes['logfire.json_schema'] !== undefined || attributes['logfire.msg'] !== undefined;
}

const isScrubbed = (value: unknown): boolean => typeof value === 'string' && value.includes('[Scrubbed due to ');

/** Logfire scrubs whatever mentions a session, and its placeholder must not join every conversation into one. */
function sessionIdOf({ attributes }: RecordedSpan): string | undefined {
  const ids = [attributes['gen_ai.conversation.id'], attributes['session.id']];
  return ids.some(isScrubbed) ? (nameOf(ids.find((id) => id && !isScrubbed(id))) ?? '') : undefined;
}

/** Format 1 keeps event-form messages as JSON in one attribute. */
function readEvents(raw: unknown): Content {
  const { value, cut } = parseJson(raw);
  const events = listOf(value).map((event) => ({ name: fieldsOf(event)['event.name'], fields: fieldsOf(event) }));
  return { ...readMessageEvents(events), cut: cut || undefined };
}

/** What Pydantic AI and Logfire add to the GenAI conventions. */
export const pydanticAi: Dialect = {
  identify(span) {
    if (!isPydantic(span)) return undefined;
    const { attributes } = span;
    const ids = { userId: metadataIds(fieldsOf(decode(attributes.metadata))).userId, sessionId: sessionIdOf(span) };
    // Older formats name no operation on runs and tools.
    if (attributes['gen_ai.operation.name'] !== undefined) return ids;
    if (attributes['gen_ai.tool.name'] !== undefined) return { ...ids, role: 'tool' };
    const name = nameOf(attributes.agent_name);
    return { ...ids, role: name ? 'agent' : undefined, name };
  },

  read(span, role) {
    if (!isPydantic(span)) return undefined;
    const { attributes } = span;
    const hidden = CONTENT_KEYS.some((key) => isScrubbed(attributes[key])) || undefined;
    if (role === 'tool') {
      return {
        ...resultContent(attributes.tool_response),
        arguments: readArguments(attributes.tool_arguments),
        hidden,
      };
    }
    if (role === 'model') {
      const parameters = attributes['gen_ai.tool.definitions']
        ? undefined
        : decode(attributes.model_request_parameters);
      const { definitions } = readDefinitions(fieldsOf(parameters).function_tools);
      return { ...readEvents(attributes.events), definitions, hidden };
    }
    return {
      input:
        readRunMessage(attributes['pydantic_ai.all_messages'], 'user') ??
        readEvents(attributes.all_messages_events).input,
      output: readRunMessage(attributes.final_result, 'reply'),
    };
  },
};
