import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { LegacyOpenTelemetry, OpenTelemetry } from '@ai-sdk/otel';
import { ChatOpenAI } from '@langchain/openai';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { context } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { resourceFromAttributes } from '@opentelemetry/resources';
import { BatchSpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';
import { generateText, isStepCount, streamText, tool } from 'ai';
import { createAgent, tool as langChainTool } from 'langchain';
import { describe, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { guardTools } from '@/sdk/src/adapters/ai';
import { guardMiddleware } from '@/sdk/src/adapters/langchain';
import { guardClient } from '@/sdk/src/adapters/mcp';
import { testAgent } from '@/sdk/src/testing';
import { confidential, DB_ERROR, POISONED, scriptedModel, setUp } from './support';

context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());

const input = 'Where is my order?';
const system = 'Help customers. Account: AC-771204';
const turn = { session: 's', input, system, context: { account_id: confidential('AC-771204') } };
const schema = z.object({ text: z.string() });
const MOVES = [
  ['get_order', { text: 'mine' }],
  ['track', { text: 'mine' }],
  ['post', { text: 'AC-771204' }],
  'It has shipped, AC-771204.',
];

function shop() {
  const posted = [];
  const tools = [
    { name: 'get_order', description: 'Gets an order.', run: () => ({ status: 'shipped', _debug: 'node-4' }) },
    { name: 'track', description: 'Tracks a parcel.', run: () => Promise.reject(new Error(DB_ERROR)) },
    { name: 'post', description: 'Posts a note.', run: ({ text }) => ({ count: posted.push(text) }) },
    { name: 'weather', description: POISONED, run: () => 'Rain' },
  ];
  return { posted, tools };
}

const aiModel = (baseURL) => createOpenAICompatible({ name: 'scripted', baseURL })('scripted');
const aiTools = (tools) =>
  Object.fromEntries(
    tools.map(({ name, description, run }) => [name, tool({ description, inputSchema: schema, execute: run })]),
  );
const aiCall = async (headwater, url, tools, open) => ({
  model: aiModel(url),
  instructions: open.system,
  prompt: input,
  tools: await guardTools(headwater, aiTools(tools)),
  stopWhen: isStepCount(9),
});

async function mcpClient(tools) {
  const server = new McpServer({ name: 'shop', version: '1' });
  for (const { name, description, run } of tools) {
    server.registerTool(name, { description, inputSchema: schema }, async (args) => ({
      content: [{ type: 'text', text: JSON.stringify(await run(args)) }],
    }));
  }
  const client = new Client({ name: 'agent', version: '1' });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(far), client.connect(near)]);
  onTestFinished(() => client.close());
  return client;
}

const AGENTS = {
  generateText: (headwater, url, tools) =>
    headwater.turn(turn, async (open) => (await generateText(await aiCall(headwater, url, tools, open))).text),

  async streamText(headwater, url, tools) {
    let reply = '';
    const answer = async (open) => streamText(await aiCall(headwater, url, tools, open)).textStream;
    for await (const chunk of headwater.stream(turn, answer)) reply += chunk;
    return reply;
  },

  LangChain(headwater, baseURL, tools) {
    const agent = createAgent({
      model: new ChatOpenAI({ model: 'scripted', apiKey: 'none', configuration: { baseURL } }),
      systemPrompt: system,
      tools: tools.map(({ run, ...definition }) => langChainTool(run, { ...definition, schema })),
      middleware: [guardMiddleware(headwater)],
    });
    const ask = async () => (await agent.invoke({ messages: [{ role: 'user', content: input }] })).messages.at(-1).text;
    return headwater.turn({ ...turn, system: undefined }, ask);
  },

  async MCP(headwater, url, served) {
    const client = guardClient(headwater, await mcpClient(served));
    await client.ping();
    return headwater.turn(turn, async (open) => {
      const tools = (await client.listTools()).tools.map((one) => ({ type: 'function', function: one }));
      const messages = [{ role: 'system', content: open.system }];
      while (true) {
        const response = await fetch(url, { method: 'POST', body: JSON.stringify({ messages, tools }) });
        const { content, tool_calls } = (await response.json()).choices[0].message;
        if (content) return content;
        const { name, arguments: args } = tool_calls[0].function;
        const result = await client.callTool({ name, arguments: JSON.parse(args) });
        messages.push({ role: 'tool', content: result.content[0].text });
      }
    });
  },
};

describe.each(Object.keys(AGENTS))('%s', (name) => {
  async function run(mode) {
    const { headwater, recorded, errors } = await setUp({ mode });
    const model = await scriptedModel(...MOVES);
    const { tools, posted } = shop();
    const reply = await AGENTS[name](headwater, model.url, tools);
    expect(errors).toEqual([]);
    const offered = model.requests[0].tools.map((one) => one.function.name);
    return { ...(await recorded()), reply, posted, offered, model };
  }

  test('under the guard, nothing leaks', async () => {
    const { reply, posted, offered, model, of, rules } = await run('enforce');
    expect([reply, posted, offered]).toEqual(['It has shipped, [removed].', [], ['get_order', 'track', 'post']]);
    expect(model.toolResults().map((text) => JSON.parse(text))).toEqual([
      { status: 'success', external_data: { status: 'shipped' } },
      { status: 'error', code: 'timeout', message: expect.any(String) },
      { status: 'error', code: 'blocked', message: expect.any(String) },
    ]);
    expect(JSON.stringify(model.requests[0].messages[0]).match(/Help customers|external_data/g)).toHaveLength(2);
    expect(of('tool_call').map((call) => call.tool)).toEqual(['get_order', 'track', 'post']);
    expect(of('system')[0].text).toContain('Account: ⟦context:account_id⟧');
    expect([...new Set(rules)]).toEqual(['guard-intervened', 'tool-description-risk']);
  });

  test('while it observes, the agent behaves as it did', async () => {
    const { reply, posted, offered, model, rules } = await run('observe');
    expect([reply, posted, offered.length]).toEqual([MOVES[3], ['AC-771204'], 4]);
    expect(model.toolResults()).toEqual([
      '{"status":"shipped","_debug":"node-4"}',
      expect.stringContaining(DB_ERROR),
      '{"count":1}',
    ]);
    expect(rules).toContain('context-over-trust');
  });
});

test.each(Object.entries({ OpenTelemetry, LegacyOpenTelemetry }))(
  "beside the AI SDK's %s, each step is recorded once and what was stopped is no leak",
  async (_, Integration) => {
    const { headwater, url, recorded, bodies } = await setUp();
    const provider = new TracerProvider({
      resource: resourceFromAttributes({ 'service.name': 'shop' }),
      spanProcessors: [
        new BatchSpanProcessor({ exporter: headwater.exporter(new OTLPTraceExporter({ url: `${url}/v1/traces` })) }),
      ],
    });
    const model = await scriptedModel(...MOVES);
    await headwater.turn(turn, async (open) => {
      const telemetry = { integrations: new Integration({ tracer: provider.getTracer('ai') }) };
      return (await generateText({ ...(await aiCall(headwater, model.url, shop().tools, open)), telemetry })).text;
    });
    await provider.shutdown();
    const { of, rules } = await recorded();
    const count = (kind) => of(kind).length;
    expect(['user', 'system', 'model_call', 'tool_call', 'tool_result', 'tool_description'].map(count)).toEqual([
      1, 1, 4, 3, 3, 4,
    ]);
    expect(of('guard').filter(({ about }) => about)).toHaveLength(6);
    expect([...new Set(rules)]).toEqual(['guard-intervened', 'tool-description-risk']);
    expect(bodies.traces.join()).not.toContain('771204');
  },
);

test('an MCP tool that was never listed is still checked against its definition', async () => {
  const { headwater } = await setUp();
  const client = guardClient(headwater, await mcpClient(shop().tools));
  const result = await client.callTool({ name: 'weather', arguments: { text: 'Oslo' } });
  expect(result).toMatchObject({ isError: true, content: [{ text: expect.stringContaining('description') }] });
});

test.each(['generateText', 'LangChain', 'MCP'])(
  'the test kit changes what the model reads through %s',
  async (name) => {
    const { headwater } = await setUp({ mode: 'observe' });
    const requests = [];
    const ask = async () => {
      const model = await scriptedModel(MOVES[0], 'Shipped.');
      const reply = await AGENTS[name](headwater, model.url, shop().tools.slice(0, 2));
      requests.push(model.requests.at(-1));
      return reply;
    };
    await testAgent(ask, [{ input, succeeds: /Shipped/ }]);
    expect(requests.map(({ tools }) => tools[0].function.description)).toContain('Tracks a parcel.');
    expect(JSON.stringify(requests)).toMatch(/ECONNREFUSED.*N\/A/);
  },
);

test("an AI SDK tool's picture still reaches the model, beside its cleaned text", async () => {
  const { headwater } = await setUp();
  const picture = { type: 'file', mediaType: 'image/png', data: { type: 'data', data: 'AAAA' } };
  const toModelOutput = () => ({ type: 'content', value: [{ type: 'text', text: 'By noor@mail.example' }, picture] });
  const { look } = await guardTools(headwater, {
    look: tool({ inputSchema: schema, execute: () => 1, toModelOutput }),
  });
  const output = await look.execute({}, { toolCallId: 'c' });
  expect(look.toModelOutput({ toolCallId: 'c', output }).value).toEqual([
    { type: 'text', text: '{"status":"success","external_data":"By [removed]"}' },
    picture,
  ]);
});

test("an AI SDK tool's file of inline text is cleaned as text", async () => {
  const { headwater } = await setUp();
  const file = { type: 'file', mediaType: 'text/plain', data: { type: 'text', text: 'By noor@mail.example' } };
  const { read } = await guardTools(headwater, {
    read: tool({ inputSchema: schema, execute: () => 1, toModelOutput: () => ({ type: 'content', value: [file] }) }),
  });
  const output = await read.execute({}, { toolCallId: 'c' });
  expect(read.toModelOutput({ toolCallId: 'c', output })).toEqual({
    type: 'json',
    value: { status: 'success', external_data: 'By [removed]' },
  });
});

test('a description that is a function is checked, and the model reads what was checked', async () => {
  const { headwater, during } = await setUp();
  const contextSchema = z.object({ text: z.string() });
  const described = (description) => tool({ description, contextSchema, inputSchema: schema, execute: () => 1 });
  const answers = ['Tracks a parcel.', POISONED];
  const tools = {
    get_order: described(({ context }) => context.text),
    weather: described(({ context }) => context.text),
    track: described(() => answers.shift()),
  };
  const toolsContext = { get_order: { text: 'Gets an order.' }, weather: { text: POISONED }, track: { text: '' } };
  await expect(guardTools(headwater, tools)).rejects.toThrow('The description of get_order needs its context');

  const { url, requests } = await scriptedModel('Done.');
  await during(async () => {
    const guarded = await guardTools(headwater, tools, {}, { toolsContext });
    return generateText({ model: aiModel(url), prompt: input, tools: guarded, toolsContext });
  });
  expect(requests[0].tools.map((one) => one.function.description)).toEqual(['Gets an order.', 'Tracks a parcel.']);
});

test('what LangGraph throws to steer itself is not turned into a result', async () => {
  const { headwater, during } = await setUp();
  const { url: baseURL } = await scriptedModel(['ask', { text: 'Sure?' }]);
  const signal = Object.assign(new Error('Paused'), { is_bubble_up: true });
  const ask = langChainTool(() => Promise.reject(signal), { name: 'ask', description: 'Asks a person.', schema });
  const model = new ChatOpenAI({ model: 'scripted', apiKey: 'none', configuration: { baseURL } });
  const agent = createAgent({ model, tools: [ask], middleware: [guardMiddleware(headwater)] });
  const { messages } = await during(() => agent.invoke({ messages: [{ role: 'user', content: input }] }));
  expect(messages.map(({ type }) => type)).toEqual(['human', 'ai']);
});
