import { buildSessions } from '@/lib/session/build';

let count = 0;

/** A span that starts after the one made before it. `parent` is a span. */
export function span(attributes = {}, { parent = undefined, trace = undefined, ...rest } = {}) {
  const start = 1_700_000_000_000 + ++count * 10;
  return {
    resource: { 'service.name': 'shop' },
    scopeName: '',
    traceId: parent?.traceId ?? (trace ?? 'a').padStart(32, '0'),
    spanId: count.toString(16).padStart(16, '0'),
    parentSpanId: parent?.spanId ?? '',
    name: 'span',
    kind: 1,
    start,
    end: start + 5,
    attributes: Object.assign(Object.create(null), attributes),
    droppedAttributes: 0,
    events: [],
    droppedEvents: 0,
    statusCode: 0,
    statusMessage: '',
    ...rest,
  };
}

/** Stretches a span over everything made since. */
export const close = (outer) => Object.assign(outer, { end: span().start });

export const event = (name, attributes) => ({ name, time: 0, attributes, droppedAttributes: 0 });

export function log({ traceId, spanId, resource, start }, eventName, body, attributes = {}) {
  return { resource, scopeName: '', traceId, spanId, eventName, time: start, body, attributes, droppedAttributes: 0 };
}

const message = (role) => (content) => ({ role, parts: [{ type: 'text', content }] });
export const [system, user, reply] = ['system', 'user', 'assistant'].map(message);
export const call = (name, args, id = undefined) => ({
  role: 'assistant',
  parts: [{ type: 'tool_call', id, name, arguments: args }],
});
export const result = (response, id = undefined) => ({
  role: 'tool',
  parts: [{ type: 'tool_call_response', id, response }],
});

const SESSION = { 'gen_ai.conversation.id': 's' };
const json = (value) => (typeof value === 'string' ? value : JSON.stringify(value));

export function model(input, output, options = {}) {
  const messages = { 'gen_ai.input.messages': json(input), 'gen_ai.output.messages': json(output) };
  return span({ 'gen_ai.operation.name': 'chat', ...SESSION, ...messages }, options);
}

export function tool(name, args, returned, { id = undefined, ...options } = {}) {
  const content = { 'gen_ai.tool.call.arguments': json(args), 'gen_ai.tool.call.result': json(returned) };
  const identity = { 'gen_ai.operation.name': 'execute_tool', 'gen_ai.tool.name': name, 'gen_ai.tool.call.id': id };
  return span({ ...identity, ...SESSION, ...content }, options);
}

export const agent = (name, options = {}) =>
  span({ 'gen_ai.operation.name': 'invoke_agent', 'gen_ai.agent.name': name, ...SESSION }, options);

export function sessionOf(spans, logs = []) {
  const sessions = buildSessions({ spans, logs });
  if (sessions.length !== 1) throw new Error(`Expected one session, got ${sessions.length}`);
  return sessions[0];
}

/** A session's conversation, one line a step. */
export function lines({ steps }) {
  return steps.flatMap((step) => {
    if (step.text === undefined) return [];
    const labels = { tool_call: `call ${step.tool}`, tool_result: `${step.failed ? 'error' : 'result'} ${step.tool}` };
    return `${step.subAgent ? `[${step.subAgent}] ` : ''}${labels[step.kind] ?? step.kind}: ${step.text}`;
  });
}

export const story = (spans, logs = []) => lines(sessionOf(spans, logs));
export const gapKinds = ({ gaps }) => [...new Set(gaps.map(({ kind }) => kind))];
