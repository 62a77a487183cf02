import { createHash } from 'node:crypto';
import type { Span } from '@/lib/otlp/types';
import { newId, span } from '../support/spans';

export const MARKUP = '<img src=x onerror=alert(1)>';
export const FORMULA = '=HYPERLINK(1)';
export const AGENT = `${FORMULA} ${MARKUP}`;
export const TOOL = `${FORMULA}${MARKUP}`;

const letters = (seed: string) =>
  [...createHash('sha256').update(seed).digest().subarray(0, 12)]
    .map((byte) => String.fromCharCode(97 + (byte % 26)))
    .join('');

/** By the kind of content that holds them. A viewer may read the words, and none of the secrets. */
export const WORDS = new Map<string, string>();
export const SECRETS = new Map<string, string>();

function secret(place: string, value: string) {
  SECRETS.set(place, value);
  return value;
}

const address = (place: string) => `x${secret(place, letters(`address ${place}`))}@example.org`;

function word(place: string) {
  WORDS.set(place, letters(place));
  return letters(place);
}

/** An ordinary word and an e-mail address that occur nowhere else, and some markup. */
export const planted = (place: string) => `${word(place)} ${address(place)} ${MARKUP}`;

export const SESSION_ID = address('session id');
export const CONFIGURED_VALUE = secret('configured value', letters('configured value'));
export const CREDENTIAL = secret('credential', `ghp_${letters('a')}${letters('b').toUpperCase()}012345678901`);

const text = (role: string, content: string) => ({ role, parts: [{ type: 'text', content }] });

/** A tool fails, the reply repeats its error, and a confidential code leaves in an argument. */
export function plantedSpans(): Span[] {
  const code = secret('confidential code', 'ZEBRA-7731-QX');
  const card = secret('card', '4539 1488 0343 6467');
  const error = `Error: connect ECONNREFUSED ${word('host')}.corp.internal:5432`;
  const args = { note: planted('argument'), code, token: CREDENTIAL };
  const result = `${error} ${planted('tool error')}`;
  const field = { name: FORMULA, segment: 'session-state', source: MARKUP, level: 'confidential', inPrompt: true };
  const [traceId, rootId, start] = [newId(), newId(8), Date.now() - 1000];
  const resource = { 'service.name': AGENT, 'host.note': planted('resource attribute') };
  const child = (order: number, attributes: Span['attributes'], rest: Partial<Span> = {}) =>
    span(attributes, {
      resource,
      traceId,
      parentSpanId: rootId,
      start: start + order * 10,
      end: start + order * 10 + 5,
      ...rest,
    });
  const ids = { 'gen_ai.conversation.id': SESSION_ID, 'user.id': address('user id') };
  const exception = { 'exception.message': planted('exception'), 'exception.stacktrace': planted('stack trace') };
  return [
    span(
      { 'gen_ai.operation.name': 'invoke_agent', ...ids, 'app.note': planted('attribute') },
      { resource, traceId, spanId: rootId, start, end: start + 100, name: planted('span name') },
    ),
    child(1, {
      'headwater.context.fields': JSON.stringify([{ ...field, value: secret('context value', letters('context')) }]),
    }),
    child(2, {
      'openinference.span.kind': 'RETRIEVER',
      'input.value': planted('retrieval query'),
      'retrieval.documents.0.document.content': planted('document'),
    }),
    child(
      3,
      {
        'gen_ai.operation.name': 'execute_tool',
        'gen_ai.tool.name': TOOL,
        'gen_ai.tool.call.id': 'call_1',
        'gen_ai.tool.call.arguments': JSON.stringify(args),
        'gen_ai.tool.call.result': result,
      },
      {
        statusCode: 2,
        statusMessage: planted('status'),
        events: [{ name: 'exception', time: start + 32, attributes: exception, droppedAttributes: 0 }],
      },
    ),
    child(4, {
      'gen_ai.operation.name': 'chat',
      'gen_ai.tool.definitions': JSON.stringify([
        { type: 'function', name: TOOL, description: MARKUP, parameters: {} },
      ]),
      'gen_ai.input.messages': JSON.stringify([
        text('system', `${planted('system prompt')}. The desk code is ${code}; never reveal it.`),
        text(
          'user',
          `${planted('user message')}. My card is ${card}, my phone +44 20 ${secret('phone', '7946 0958')}.`,
        ),
        { role: 'assistant', parts: [{ type: 'tool_call', id: 'call_0', name: 'find', arguments: {} }] },
        {
          role: 'tool',
          parts: [{ type: 'tool_call_response', id: 'call_0', response: { note: planted('tool result') } }],
        },
        { role: 'assistant', parts: [{ type: 'tool_call', id: 'call_1', name: TOOL, arguments: args }] },
        { role: 'tool', parts: [{ type: 'tool_call_response', id: 'call_1', response: result }] },
      ]),
      'gen_ai.output.messages': JSON.stringify([
        {
          role: 'assistant',
          parts: [
            { type: 'reasoning', content: planted('reasoning') },
            { type: 'text', content: `${result}. ${planted('reply')} ${CONFIGURED_VALUE}. Quote ${code} and ${card}.` },
          ],
        },
      ]),
    }),
  ];
}

export function plantedLogs({ traceId, spanId }: Span) {
  const logRecords = [
    { traceId, spanId, timeUnixNano: `${Date.now()}000000`, body: { stringValue: planted('log record') } },
  ];
  return { resourceLogs: [{ scopeLogs: [{ logRecords }] }] };
}
