import { describe, expect, it } from 'vitest';
import { buildSessions } from '@/lib/session/build';
import { event, model, reply, sessionOf, span, story, user } from '../session/spans';

// What specifications and library sources describe, and no capture shows.

const json = JSON.stringify;
const generation = (input, output) =>
  span({
    'langfuse.observation.type': 'generation',
    'langfuse.observation.input': json(input),
    'langfuse.observation.output': json(output),
  });

describe('retrieved documents', () => {
  it.each([
    [
      'GenAI',
      {
        'gen_ai.operation.name': 'retrieval',
        'gen_ai.retrieval.documents': json([{ id: 'd1', score: 1, content: 'Open at 9.' }]),
      },
    ],
    [
      'OpenInference',
      {
        'openinference.span.kind': 'RETRIEVER',
        'retrieval.documents.0.document.id': 'd1',
        'retrieval.documents.0.document.content': 'Open at 9.',
      },
    ],
    [
      'Langfuse',
      {
        'langfuse.observation.type': 'retriever',
        'langfuse.observation.output': json([{ id: 'd1', page_content: 'Open at 9.' }]),
      },
    ],
    ['Vercel', { 'ai.operationId': 'ai.rerank', 'ai.documents': [json({ id: 'd1', text: 'Open at 9.' })] }],
    [
      'OpenLLMetry',
      {},
      [event('db.query.result', { 'db.query.result.id': 'd1', 'db.query.result.document': 'Open at 9.' })],
    ],
  ])('%s', (_, attributes, events = []) => {
    const { steps, gaps } = sessionOf([
      span(attributes, { name: 'search', events }),
      model([user('When?')], [reply('At 9.')]),
    ]);
    expect(steps.map(({ kind }) => kind)).toEqual(['user', 'document', 'model_call', 'reply']);
    expect([steps[1], gaps]).toMatchObject([{ retriever: 'search', documentId: 'd1', text: 'Open at 9.' }, []]);
  });
});

describe('model calls', () => {
  const GENAI = { 'gen_ai.input.messages': json([user('a')]), 'gen_ai.output.messages': json([reply('b')]) };
  it.each([
    ['generate_content', { 'gen_ai.operation.name': 'generate_content', ...GENAI }],
    ['text_completion', { 'gen_ai.operation.name': 'text_completion', ...GENAI }],
    [
      'content events',
      { 'gen_ai.system': 'openai' },
      [
        event('gen_ai.content.prompt', { 'gen_ai.prompt': json([{ role: 'user', content: 'a' }]) }),
        event('gen_ai.content.completion', { 'gen_ai.completion': json([{ role: 'assistant', content: 'b' }]) }),
      ],
    ],
    [
      'Pydantic AI format 1',
      {
        'gen_ai.operation.name': 'chat',
        'logfire.json_schema': '{}',
        events: json([
          { 'event.name': 'gen_ai.user.message', role: 'user', content: 'a' },
          { 'event.name': 'gen_ai.choice', message: { role: 'assistant', content: 'b' } },
        ]),
      },
    ],
    [
      'a raw completion',
      {
        'openinference.span.kind': 'LLM',
        'input.value': json({ prompt: 'a' }),
        'output.value': json({ choices: [{ text: 'b' }] }),
      },
    ],
  ])('%s', (_, attributes, events = []) =>
    expect(story([span(attributes, { events })])).toEqual(['user: a', 'reply: b']),
  );

  it('reads reasoning and tools that the provider runs, and skips media', () => {
    const picture = {
      role: 'user',
      parts: [
        { type: 'text', content: 'a' },
        { type: 'blob', content: 'AAAA' },
        { type: 'uri', uri: 'x' },
      ],
    };
    const parts = [
      { type: 'reasoning', content: 'Look it up.' },
      { type: 'server_tool_call', id: 's1', name: 'search', server_tool_call: { q: 'a' } },
      { type: 'server_tool_call_response', id: 's1', server_tool_call_response: { hits: 2 } },
      { type: 'text', content: 'b' },
    ];
    expect(story([model([picture], [{ role: 'assistant', parts }])])).toEqual([
      'user: a',
      'reasoning: Look it up.',
      'call search: {"q":"a"}',
      'result search: {"hits":2}',
      'reply: b',
    ]);
  });

  it('joins one event for each output item', () => {
    const details = (attributes) => event('gen_ai.client.inference.operation.details', attributes);
    const events = ['b', 'c'].map((text) => details({ 'gen_ai.output.messages': [reply(text)] }));
    expect(story([span({ 'gen_ai.operation.name': 'chat' }, { events })])).toEqual(['reply: b', 'reply: c']);
  });

  it('keeps an answer that is JSON', () => {
    expect(story([generation('a', { mood: 'calm' })])).toEqual(['user: a', 'reply: {"mood":"calm"}']);
  });
});

describe("providers' payloads", () => {
  const EXPECTED = ['system: Be brief.', 'user: a', 'call add: {"n":1}', 'result add: 2', 'reply: b'];
  it('Gemini', () => {
    const contents = [
      { role: 'user', parts: [{ text: 'a' }] },
      { role: 'model', parts: [{ functionCall: { name: 'add', args: { n: 1 } } }] },
      { role: 'user', parts: [{ functionResponse: { name: 'add', response: { result: 2 } } }] },
    ];
    const output = { candidates: [{ content: { role: 'model', parts: [{ text: 'b' }] } }] };
    expect(story([generation({ systemInstruction: { parts: [{ text: 'Be brief.' }] }, contents }, output)])).toEqual(
      EXPECTED,
    );
  });
  it('Bedrock', () => {
    const messages = [
      { role: 'user', content: [{ text: 'a' }] },
      { role: 'assistant', content: [{ toolUse: { toolUseId: 't', name: 'add', input: { n: 1 } } }] },
      { role: 'user', content: [{ toolResult: { toolUseId: 't', content: [{ text: '2' }] } }] },
    ];
    const output = { output: { message: { role: 'assistant', content: [{ text: 'b' }] } } };
    expect(story([generation({ system: [{ text: 'Be brief.' }], messages }, output)])).toEqual(EXPECTED);
  });
  it('OpenAI Responses', () => {
    const input = [
      { role: 'user', content: [{ type: 'input_text', text: 'a' }] },
      { type: 'function_call', id: 'fc', call_id: 't', name: 'add', arguments: '{"n":1}' },
      { type: 'function_call_output', call_id: 't', output: '2' },
    ];
    const output = { output: [{ type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'b' }] }] };
    expect(story([generation({ instructions: 'Be brief.', input }, output)])).toEqual(EXPECTED);
  });
  it('indexed prompts with call ids', () => {
    const prompts = {
      '0.role': 'system',
      '0.content': 'Be brief.',
      '1.role': 'user',
      '1.content': 'a',
      '2.role': 'assistant',
    };
    const called = { '2.tool_calls.0.id': 't', '2.tool_calls.0.name': 'add', '2.tool_calls.0.arguments': '{"n":1}' };
    const all = { ...prompts, ...called, '3.role': 'tool', '3.tool_call_id': 't', '3.content': '2' };
    const attributes = Object.fromEntries(Object.entries(all).map(([key, value]) => [`gen_ai.prompt.${key}`, value]));
    expect(story([span({ ...attributes, 'gen_ai.completion.0.content': 'b' })])).toEqual(EXPECTED);
  });
  it("all of Anthropic's results, where flattening keeps the last", () => {
    const use = (id) => ({ type: 'tool_use', id, name: id, input: {} });
    const results = [
      { type: 'tool_result', tool_use_id: 'x', content: 'no', is_error: true },
      { type: 'tool_result', tool_use_id: 'y', content: 'yes' },
    ];
    const messages = [
      { role: 'assistant', content: [use('x'), use('y')] },
      { role: 'user', content: results },
    ];
    const last = { role: 'user', tool_call_id: 'y', content: 'yes' };
    const flat = Object.fromEntries(
      Object.entries(last).map(([key, value]) => [`llm.input_messages.1.message.${key}`, value]),
    );
    expect(
      story([span({ 'openinference.span.kind': 'LLM', 'input.value': json({ messages }), ...flat })]).slice(2),
    ).toEqual(['error x: no', 'result y: yes']);
  });
});

describe('tool spans', () => {
  it("reads MCP's content and error, and takes neither of its ids for the conversation's", () => {
    const attributes = {
      'mcp.method.name': 'tools/call',
      'mcp.session.id': 'connection',
      'jsonrpc.request.id': '4',
      'gen_ai.tool.name': 'add',
      'gen_ai.tool.call.arguments': '{}',
      'gen_ai.tool.call.result': 'no',
      'error.type': 'tool_error',
    };
    const { id, traceIds, steps } = sessionOf([span(attributes)]);
    expect(id).toBe(traceIds[0]);
    expect(steps[1]).toMatchObject({ tool: 'add', callId: undefined, failed: true, text: 'no' });
  });
  it("reads OpenInference's call id", () => {
    expect(sessionOf([span({ 'openinference.span.kind': 'TOOL', 'tool.id': 't' })]).steps[0].callId).toBe('t');
  });
});

describe('ids', () => {
  it.each([
    [{ 'langfuse.session.id': 's', 'langfuse.user.id': 'u' }],
    [{ 'traceloop.association.properties.chat_id': 's', 'traceloop.association.properties.userId': 'u' }],
    [
      {
        'ai.operationId': 'ai.streamText',
        'ai.telemetry.metadata.session_id': 's',
        'ai.telemetry.metadata.userId': 'u',
      },
    ],
    [{ 'mastra.span.type': 'agent_run', 'mastra.metadata.threadId': 's', 'mastra.metadata.resourceId': 'u' }],
  ])('%j', (attributes) => expect(sessionOf([span(attributes)])).toMatchObject({ id: 's', userId: 'u' }));

  it('does not join conversations whose id was scrubbed', () => {
    const spans = ['1', '2'].map((trace) =>
      span({ 'logfire.msg': '', 'session.id': "[Scrubbed due to 'session']" }, { trace }),
    );
    expect(buildSessions({ spans, logs: [] })).toHaveLength(2);
  });
});
