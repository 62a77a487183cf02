import type { Attributes } from '@/lib/otlp/types';
import type { ToolDefinition } from '@/lib/session/types';
import { TRANSCRIPT_ATTRIBUTE } from './headwater';
import { writeJson } from './reading/json';
import type { Part } from './types';

function toMessage({ kind, text, tool, callId, failed }: Part): unknown {
  switch (kind) {
    case 'tool_call':
      return { role: 'assistant', parts: [{ type: 'tool_call', id: callId, name: tool, arguments: text ?? '' }] };
    case 'tool_result':
      return {
        role: 'tool',
        parts: [{ type: 'tool_call_response', id: callId, name: tool, response: text ?? '', is_error: failed }],
      };
    case 'reasoning':
      return { role: 'assistant', parts: [{ type: 'reasoning', content: text }] };
    default:
      return { role: kind === 'reply' ? 'assistant' : kind, parts: [{ type: 'text', content: text }] };
  }
}

function attributesOf(operation: string, sessionId: string): Attributes {
  return Object.assign(Object.create(null), {
    'gen_ai.operation.name': operation,
    'gen_ai.conversation.id': sessionId,
  });
}

export function transcriptRunAttributes(sessionId: string): Attributes {
  return attributesOf('invoke_agent', sessionId);
}

/** A model call in the GenAI conventions, marked as holding only new messages. */
export function transcriptCallAttributes(
  sessionId: string,
  input: Part[],
  output: Part[] | undefined,
  definitions: ToolDefinition[] | undefined,
): Attributes {
  const attributes = attributesOf('chat', sessionId);
  attributes[TRANSCRIPT_ATTRIBUTE] = output ? 'answered' : 'unanswered';
  attributes['gen_ai.input.messages'] = writeJson(input.map(toMessage));
  if (output) attributes['gen_ai.output.messages'] = writeJson(output.map(toMessage));
  if (definitions)
    attributes['gen_ai.tool.definitions'] = writeJson(definitions.map((tool) => ({ type: 'function', ...tool })));
  return attributes;
}
