import type { Attributes } from '@/lib/otlp/types';
import type { Instrumentation, Message } from '../types';

function fieldsOf(message: Message): Record<string, string> {
  if ('text' in message) return { role: message.role, content: message.text };
  const { id, tool, args, output } = message.exchange;
  if (message.role === 'result') return { role: 'tool', tool_call_id: id, content: output };
  const call = 'tool_calls.0.tool_call';
  return {
    role: 'assistant',
    [`${call}.id`]: id,
    [`${call}.function.name`]: tool,
    [`${call}.function.arguments`]: args,
  };
}

function flatten(list: string, messages: Record<string, string>[]): Attributes {
  return Object.fromEntries(
    messages.flatMap((fields, index) =>
      Object.entries(fields).map(([key, value]) => [`${list}.${index}.message.${key}`, value]),
    ),
  );
}

export const openInference: Instrumentation = {
  scope: '@arizeai/openinference-instrumentation-openai',
  ids: (sessionId, userId) => ({ 'session.id': sessionId, 'user.id': userId }),
  run: (agent, { user, reply }) => ({
    name: agent,
    attributes: { 'openinference.span.kind': 'AGENT', 'input.value': user, 'output.value': reply },
  }),
  model: ({ model, system, tools, input, output }) => ({
    name: 'OpenAI Chat Completions',
    attributes: {
      'openinference.span.kind': 'LLM',
      'llm.model_name': model,
      ...flatten('llm.input_messages', [{ role: 'system', content: system }, ...input.map(fieldsOf)]),
      ...flatten('llm.output_messages', [fieldsOf(output)]),
      ...Object.fromEntries(
        tools.map((definition, index) => [
          `llm.tools.${index}.tool.json_schema`,
          JSON.stringify({ type: 'function', function: definition }),
        ]),
      ),
    },
  }),
  tool: ({ id, tool, args, output }, failed) => ({
    name: tool,
    attributes: {
      'openinference.span.kind': 'TOOL',
      'tool.name': tool,
      'tool_call.id': id,
      'input.value': args,
      'output.value': failed ? undefined : output,
    },
  }),
};
