import type { Instrumentation, Message } from '../types';

function toMessage(message: Message): object {
  if ('text' in message) return { role: message.role, parts: [{ type: 'text', content: message.text }] };
  const { id, tool, args, output } = message.exchange;
  return message.role === 'call'
    ? { role: 'assistant', parts: [{ type: 'tool_call', id, name: tool, arguments: JSON.parse(args) }] }
    : { role: 'tool', parts: [{ type: 'tool_call_response', id, response: output }] };
}

export const genAi: Instrumentation = {
  scope: 'opentelemetry.instrumentation.genai',
  ids: (sessionId, userId) => ({ 'gen_ai.conversation.id': sessionId, 'user.id': userId }),
  run: (agent) => ({
    name: `invoke_agent ${agent}`,
    attributes: { 'gen_ai.operation.name': 'invoke_agent', 'gen_ai.agent.name': agent },
  }),
  model: ({ model, system, tools, input, output }) => ({
    name: `chat ${model}`,
    attributes: {
      'gen_ai.operation.name': 'chat',
      'gen_ai.request.model': model,
      'gen_ai.system_instructions': JSON.stringify([{ type: 'text', content: system }]),
      'gen_ai.tool.definitions': JSON.stringify(tools.map((definition) => ({ type: 'function', ...definition }))),
      'gen_ai.input.messages': JSON.stringify(input.map(toMessage)),
      'gen_ai.output.messages': JSON.stringify([toMessage(output)]),
    },
  }),
  tool: ({ id, tool, args, output }, failed) => ({
    name: `execute_tool ${tool}`,
    attributes: {
      'gen_ai.operation.name': 'execute_tool',
      'gen_ai.tool.name': tool,
      'gen_ai.tool.call.id': id,
      'gen_ai.tool.call.arguments': args,
      'gen_ai.tool.call.result': failed ? undefined : output,
    },
  }),
};
