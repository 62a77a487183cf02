import { readInstructions } from './formats/messages';
import { readRunMessage } from './formats/payloads';
import { readArguments, resultContent } from './formats/results';
import { type MessageEvent, readMessageEvents } from './genai-events';
import { decode, looksCut } from './reading/json';
import type { Dialect, RecordedEvent } from './types';

/** Content is a list of blocks, as JSON text. A choice holds it under `message`. */
function toMessageEvent({ name, attributes }: RecordedEvent): MessageEvent {
  return { name, fields: { content: decode(attributes.content), message: { content: decode(attributes.message) } } };
}

/** Strands Agents, in its default form. With the latest conventions switched on it is plain GenAI. */
export const strands: Dialect = {
  read({ attributes, events }, role) {
    if (attributes['gen_ai.event.start_time'] === undefined) return undefined;
    const last = (event: string): RecordedEvent['attributes'] | undefined =>
      events.findLast(({ name }) => name === event)?.attributes;
    const choice = last('gen_ai.choice')?.message;
    if (role === 'model') {
      const cut = events.some((event) => looksCut(event.attributes.content ?? event.attributes.message));
      return { ...readMessageEvents(events.map(toMessageEvent)), cut: cut || undefined };
    }
    if (role === 'tool') {
      // On a tool span the tool message holds the arguments, and the choice the result.
      const { result } = resultContent(choice);
      const failed = attributes['gen_ai.tool.status'] === 'error' || undefined;
      return { arguments: readArguments(last('gen_ai.tool.message')?.content), result, failed };
    }
    const content = decode(last('gen_ai.user.message')?.content);
    return {
      system: readInstructions(attributes.system_prompt),
      input: readRunMessage(content && { role: 'user', content }, 'user'),
      output: readRunMessage(choice, 'reply'),
    };
  },
};
