import { randomBytes } from 'node:crypto';
import { toJsonRequest } from '@/lib/otlp/encode';
import { splitJsonRequest } from '@/lib/otlp/json-request';
import { joinProtobufRequest } from '@/lib/otlp/protobuf-request';
import type { Attributes, Span } from '@/lib/otlp/types';

export const newId = (bytes = 16) => randomBytes(bytes).toString('hex');
const resource = { 'service.name': 'test-agent' };

export function span(attributes: Attributes = {}, rest: Partial<Span> = {}): Span {
  const start = Date.now();
  return {
    resource,
    scopeName: 'test',
    traceId: newId(),
    spanId: newId(8),
    parentSpanId: '',
    name: 'span',
    kind: 1,
    start,
    end: start + 5,
    attributes,
    droppedAttributes: 0,
    events: [],
    droppedEvents: 0,
    statusCode: 0,
    statusMessage: '',
    ...rest,
  };
}

/** The attributes of a model call that has one tool result in its history. */
export function chatAttributes({ session = '', user = 'Look it up.', result = 'ok', reply = 'Done.' }) {
  const text = (role: string, content: string) => ({ role, parts: [{ type: 'text', content }] });
  return {
    'gen_ai.operation.name': 'chat',
    ...(session ? { 'gen_ai.conversation.id': session } : {}),
    'gen_ai.input.messages': JSON.stringify([
      text('user', user),
      { role: 'assistant', parts: [{ type: 'tool_call', id: 'call_1', name: 'look_up', arguments: { id: 1 } }] },
      { role: 'tool', parts: [{ type: 'tool_call_response', id: 'call_1', response: result }] },
    ]),
    'gen_ai.output.messages': JSON.stringify([text('assistant', reply)]),
  };
}

/** Raises one `tool-error-in-reply`. */
export const leakAttributes = (session = '') =>
  chatAttributes({
    session,
    result: 'Error: connect ECONNREFUSED billing-db.corp.internal:5432',
    reply: 'I could not reach billing-db.corp.internal:5432.',
  });

// biome-ignore lint/suspicious/noExplicitAny: tests reach into the request to break it
export const asJson = (spans: Span[]): any => toJsonRequest(spans);
export const asProtobuf = (spans: Span[]) => joinProtobufRequest(splitJsonRequest(toJsonRequest(spans), 'traces'));
