import { readMessage, readMessages, toMessages } from './formats/messages';
import { readRunMessage } from './formats/payloads';
import { parseJson } from './reading/json';
import { fieldsOf, lookUp, nameOf } from './reading/values';
import type { Dialect, Messages, Part, Role } from './types';

/** A step wraps one `chat` span and holds the output that it lacks, so the two read as one model call. */
const ROLES: Record<string, Role> = { model_step: 'model', processor_run: 'aside', workflow_run: 'chain' };
const PLACEHOLDER = /\[tool(?:-result)?: [^\][\n]{1,200}\]/g;
const SHORTENED = /\[MaxDepth\]|…\[truncated\]|\[…\d{1,9} more (?:items|keys)/;
const CONTENT_KEYS = [
  'mastra.model_step.input',
  'mastra.model_step.output',
  'gen_ai.input.messages',
  'gen_ai.tool.call.arguments',
  'gen_ai.tool.call.result',
];

function withoutPlaceholders(part: Part): Part[] {
  if (part.kind !== 'reply' && part.kind !== 'tool_result') return [part];
  const text = part.text?.replace(PLACEHOLDER, '');
  if (text === part.text) return [part];
  return text?.trim() ? [{ ...part, text: text.trim() }] : [];
}

function readStepOutput(raw: unknown): Messages | undefined {
  if (raw === undefined) return undefined;
  const { value, cut } = parseJson(raw);
  const { text, toolCalls } = fieldsOf(value);
  return toMessages(readMessage({ role: 'assistant', content: text, toolCalls }, 'reply'), cut);
}

/** What Mastra adds to the GenAI conventions. */
export const mastra: Dialect = {
  identify({ attributes }) {
    if (attributes['mastra.span.type'] === undefined) return undefined;
    return {
      role: lookUp(ROLES, attributes['mastra.span.type']),
      sessionId: nameOf(attributes['gen_ai.conversation.id'] ?? attributes['mastra.metadata.threadId']),
      userId: nameOf(attributes['mastra.metadata.userId'] ?? attributes['mastra.metadata.resourceId']),
    };
  },

  read({ attributes }, role) {
    if (attributes['mastra.span.type'] === undefined) return undefined;
    const cut = CONTENT_KEYS.some((key) => SHORTENED.test(nameOf(attributes[key]) ?? '')) || undefined;
    if (role === 'model') {
      const input = readMessages(attributes['mastra.model_step.input'] ?? attributes['gen_ai.input.messages'], 'user');
      return {
        input: input && { ...input, parts: input.parts.flatMap(withoutPlaceholders) },
        output: readStepOutput(attributes['mastra.model_step.output']),
        cut,
      };
    }
    return {
      input: readRunMessage(attributes['mastra.agent_run.input'], 'user'),
      output: readRunMessage(attributes['mastra.agent_run.output'], 'reply'),
      cut,
    };
  },
};
