import type { Attributes } from '@/lib/otlp/types';
import { readDefinitions } from './formats/definitions';
import { readMessage, readMessages, toMessages } from './formats/messages';
import { readDocuments, readRequest } from './formats/payloads';
import { readArguments, resultContent } from './formats/results';
import { decode, parseJson } from './reading/json';
import { idsUnder, listOf, nameOf } from './reading/values';
import type { Dialect, Messages, Role } from './types';

const metadataIds = idsUnder('ai.telemetry.metadata.');
const contextIds = idsUnder('ai.settings.context.');
const GENERATION = /^ai\.(?:generate|stream)(?:Text|Object)(\.do(?:Generate|Stream))?$/;

function roleOf(operation: string | undefined): Role | undefined {
  if (operation === 'ai.toolCall') return 'tool';
  if (operation === 'ai.rerank') return 'retrieval';
  const generation = GENERATION.exec(operation ?? '');
  if (!generation) return undefined;
  return generation[1] ? 'model' : 'agent';
}

function readOutput(attributes: Attributes): Messages | undefined {
  const content = attributes['ai.response.text'] ?? attributes['ai.response.object'];
  const { value: toolCalls, cut } = parseJson(attributes['ai.response.toolCalls']);
  if (content === undefined && toolCalls === undefined) return undefined;
  const reasoning = attributes['ai.response.reasoning'];
  return toMessages(readMessage({ role: 'assistant', content, toolCalls, reasoning }, 'reply'), cut);
}

/** The Vercel AI SDK's `ai.*` attributes. Version 7 otherwise speaks GenAI, and adds only its ids. */
export const vercel: Dialect = {
  identify({ attributes }) {
    const operation = nameOf(attributes['ai.operationId']);
    if (!operation && attributes['gen_ai.operation.name'] === undefined) return undefined;
    const role = roleOf(operation);
    const [metadata, context] = [metadataIds(attributes), contextIds(attributes)];
    return {
      role,
      name: nameOf(attributes[role === 'agent' ? 'ai.telemetry.functionId' : 'ai.toolCall.name']),
      sessionId: metadata.sessionId ?? context.sessionId,
      userId: metadata.userId ?? context.userId,
    };
  },

  read({ attributes }, role) {
    if (attributes['ai.operationId'] === undefined) return undefined;
    if (role === 'tool') {
      return {
        ...resultContent(attributes['ai.toolCall.result'] ?? attributes['ai.toolCall.output']),
        callId: nameOf(attributes['ai.toolCall.id']),
        arguments: readArguments(attributes['ai.toolCall.args'] ?? attributes['ai.toolCall.input']),
      };
    }
    if (role === 'retrieval') return readDocuments(listOf(attributes['ai.documents']).map(decode));
    if (role !== 'model') {
      const text = nameOf(attributes['ai.response.text']);
      return {
        ...readRequest(attributes['ai.prompt']),
        output: text ? { parts: [{ kind: 'reply', text }] } : undefined,
      };
    }
    return {
      ...readDefinitions(attributes['ai.prompt.tools']),
      model: nameOf(attributes['ai.model.id']),
      input: readMessages(attributes['ai.prompt.messages'], 'user'),
      output: readOutput(attributes),
    };
  },
};
