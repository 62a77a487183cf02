import { readMessage } from './formats/messages';
import { readRequest, readResponse } from './formats/payloads';
import { decode } from './reading/json';
import { type Fields, fieldsOf, lookUp } from './reading/values';
import type { Content, Dialect, Part, RecordedEvent } from './types';

export interface MessageEvent {
  name: unknown;
  fields: Fields;
}

const CHOICE = 'gen_ai.choice';
const SYSTEM = 'gen_ai.system.message';
const ROLES: Record<string, string> = {
  [SYSTEM]: 'system',
  'gen_ai.user.message': 'user',
  'gen_ai.assistant.message': 'assistant',
  'gen_ai.tool.message': 'tool',
};

/** A span's messages share one timestamp, so the system message alone shows where they begin when two batches swap. */
function fromTheStart(events: MessageEvent[]): MessageEvent[] {
  const isSystem = ({ name }: MessageEvent): boolean => name === SYSTEM;
  const start = events.findIndex(isSystem);
  return start > 0 ? events.slice(start).concat(events.slice(0, start)) : events;
}

export function readMessageEvents(events: MessageEvent[]): Content {
  const inputs = fromTheStart(events.filter(({ name }) => lookUp(ROLES, name)));
  const choices = events.filter(({ name }) => name === CHOICE);
  const input = inputs.flatMap(({ name, fields }): Part[] =>
    readMessage({ tool_call_id: fields.id, ...fields, role: lookUp(ROLES, name) }, 'user'),
  );
  const output = choices.flatMap(({ fields }) =>
    readMessage({ tool_calls: fields.tool_calls, ...fieldsOf(decode(fields.message)), role: 'assistant' }, 'reply'),
  );
  return {
    input: inputs.length > 0 ? { parts: input } : undefined,
    output: choices.length > 0 ? { parts: output } : undefined,
  };
}

function toMessageEvent({ name, body, attributes }: RecordedEvent): MessageEvent {
  return { name, fields: fieldsOf(decode(body ?? attributes['gen_ai.event.content'] ?? attributes)) };
}

/** OpenTelemetry's GenAI conventions up to version 1.36, where content is in events. */
export const genAiEvents: Dialect = {
  identify({ attributes, events }) {
    const hasContent = events.some(
      ({ name, body }) =>
        name === 'gen_ai.content.prompt' || (body !== undefined && (name === CHOICE || lookUp(ROLES, name))),
    );
    return hasContent && attributes['gen_ai.operation.name'] === undefined ? { role: 'model' } : undefined;
  },

  read({ events }, role) {
    if (role !== 'model' || events.length === 0) return undefined;
    const attribute = (event: string, key: string): unknown =>
      events.find(({ name }) => name === event)?.attributes[key];
    const { input, output } = readMessageEvents(events.map(toMessageEvent));
    return {
      input: input ?? readRequest(attribute('gen_ai.content.prompt', 'gen_ai.prompt')).input,
      output: output ?? readResponse(attribute('gen_ai.content.completion', 'gen_ai.completion')),
    };
  },
};
