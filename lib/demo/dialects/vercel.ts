import type { Instrumentation, Message } from '../types';

function toMessage(message: Message): object {
  if ('text' in message) return { role: message.role, content: [{ type: 'text', text: message.text }] };
  const { id: toolCallId, tool: toolName, args, output } = message.exchange;
  return message.role === 'call'
    ? { role: 'assistant', content: [{ type: 'tool-call', toolCallId, toolName, input: JSON.parse(args) }] }
    : {
        role: 'tool',
        content: [{ type: 'tool-result', toolCallId, toolName, output: { type: 'text', value: output } }],
      };
}

export const vercel: Instrumentation = {
  scope: 'ai',
  ids: (sessionId, userId) => ({
    'ai.telemetry.metadata.sessionId': sessionId,
    'ai.telemetry.metadata.userId': userId,
  }),
  run: (agent, { reply }) => ({
    name: 'ai.generateText',
    attributes: { 'ai.operationId': 'ai.generateText', 'ai.telemetry.functionId': agent, 'ai.response.text': reply },
  }),
  model: ({ model, system, tools, input, output }) => ({
    name: 'ai.generateText.doGenerate',
    attributes: {
      'ai.operationId': 'ai.generateText.doGenerate',
      'ai.model.id': model,
      'ai.prompt.messages': JSON.stringify([{ role: 'system', content: system }, ...input.map(toMessage)]),
      'ai.prompt.tools': tools.map(({ name, description, parameters }) =>
        JSON.stringify({ type: 'function', name, description, inputSchema: parameters }),
      ),
      ...('text' in output
        ? { 'ai.response.text': output.text }
        : {
            'ai.response.toolCalls': JSON.stringify([
              { toolCallId: output.exchange.id, toolName: output.exchange.tool, input: output.exchange.args },
            ]),
          }),
    },
  }),
  tool: ({ id, tool, args, output }, failed) => ({
    name: 'ai.toolCall',
    attributes: {
      'ai.operationId': 'ai.toolCall',
      'ai.toolCall.name': tool,
      'ai.toolCall.id': id,
      'ai.toolCall.args': args,
      'ai.toolCall.result': failed ? undefined : output,
    },
  }),
};
