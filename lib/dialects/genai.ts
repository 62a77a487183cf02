import { readDefinition, readDefinitions } from './formats/definitions';
import { readInstructions, readMessages, type Speaker } from './formats/messages';
import { readDocuments, readRunMessage } from './formats/payloads';
import { readArguments, resultContent } from './formats/results';
import { lookUp, nameOf } from './reading/values';
import type { Content, Dialect, Messages, RecordedSpan, Role } from './types';

const DETAILS_EVENT = 'gen_ai.client.inference.operation.details';

const ROLES: Record<string, Role> = {
  chat: 'model',
  generate_content: 'model',
  text_completion: 'model',
  execute_tool: 'tool',
  invoke_agent: 'agent',
  invoke_workflow: 'chain',
  retrieval: 'retrieval',
};

/** An attribute travels on the span, or on any number of its events and log records. */
function valuesOf({ attributes, events }: RecordedSpan, key: string): unknown[] {
  if (attributes[key] !== undefined) return [attributes[key]];
  return events.flatMap((event) =>
    event.name === DETAILS_EVENT && key in event.attributes ? [event.attributes[key]] : [],
  );
}

function messagesOf(span: RecordedSpan, key: string, speaker: Speaker): Messages | undefined {
  const lists = valuesOf(span, key).flatMap((value) => readMessages(value, speaker) ?? []);
  if (lists.length < 2) return lists[0];
  return { parts: lists.flatMap(({ parts }) => parts), cut: lists.some(({ cut }) => cut) };
}

function readTool(span: RecordedSpan): Content {
  const { attributes } = span;
  const content = resultContent(attributes['gen_ai.tool.call.result']);
  const answer = messagesOf(span, 'gen_ai.output.messages', 'reply')?.parts[0];
  const definitions = readDefinition({
    name: attributes['gen_ai.tool.name'],
    description: attributes['gen_ai.tool.description'],
  });
  return {
    callId: nameOf(attributes['gen_ai.tool.call.id']),
    arguments: readArguments(attributes['gen_ai.tool.call.arguments']),
    result: content.result ?? answer?.text,
    failed: content.failed,
    definitions: definitions.length > 0 ? definitions : undefined,
  };
}

function roleOf({ attributes, events }: RecordedSpan): Role | undefined {
  const operation = attributes['gen_ai.operation.name'];
  if (operation !== undefined) return lookUp(ROLES, operation);
  const isLogged = events.some(({ name, body }) => name === DETAILS_EVENT && body !== undefined);
  return isLogged ? 'model' : undefined;
}

/** OpenTelemetry's GenAI conventions, from version 1.37. */
export const genAi: Dialect = {
  identify(span) {
    const role = roleOf(span);
    const name =
      role === 'agent' ? 'gen_ai.agent.name' : role === 'retrieval' ? 'gen_ai.data_source.id' : 'gen_ai.tool.name';
    return {
      role,
      name: nameOf(span.attributes[name]),
      sessionId: nameOf(valuesOf(span, 'gen_ai.conversation.id')[0]),
    };
  },

  read(span, role) {
    if (role === 'tool') return readTool(span);
    if (role === 'retrieval') return readDocuments(valuesOf(span, 'gen_ai.retrieval.documents')[0]);
    const system = readInstructions(valuesOf(span, 'gen_ai.system_instructions')[0]);
    if (role !== 'model') {
      const input = readRunMessage(valuesOf(span, 'gen_ai.input.messages')[0], 'user');
      return { system, input, output: readRunMessage(valuesOf(span, 'gen_ai.output.messages').at(-1), 'reply') };
    }
    const { definitions, cut } = readDefinitions(valuesOf(span, 'gen_ai.tool.definitions')[0]);
    return {
      model: nameOf(span.attributes['gen_ai.request.model'] ?? span.attributes['gen_ai.response.model']),
      system,
      input: messagesOf(span, 'gen_ai.input.messages', 'user'),
      output: messagesOf(span, 'gen_ai.output.messages', 'reply'),
      definitions,
      cut,
    };
  },
};
