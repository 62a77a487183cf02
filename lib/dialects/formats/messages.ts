import { parseJson } from '@/lib/dialects/reading/json';
import { type Fields, fieldsOf, isFields, listOf, lookUp, nameOf, textOf } from '@/lib/dialects/reading/values';
import type { Messages, Part } from '@/lib/dialects/types';
import { readActionBlock, readCall, readTextBlock, resultPart } from './blocks';
import { fromLangChain } from './langchain';

export type Speaker = 'system' | 'user' | 'reply';

const SPEAKERS: Record<string, Speaker | 'tool'> = {
  system: 'system',
  developer: 'system',
  user: 'user',
  human: 'user',
  assistant: 'reply',
  ai: 'reply',
  model: 'reply',
  bot: 'reply',
  chatbot: 'reply',
  tool: 'tool',
  function: 'tool',
  ipython: 'tool',
};

/** A message's text blocks make one part, unless a result stands between them. */
function readBlocks(content: unknown, kind: Speaker): Part[] {
  if (typeof content === 'string') return [{ kind, text: content }];
  const parts: Part[] = [];
  let said: Part | undefined;
  for (const block of listOf(content)) {
    const actions = isFields(block) ? readActionBlock(block) : undefined;
    if (actions) {
      parts.push(...actions);
      if (actions.at(-1)?.kind === 'tool_result') said = undefined;
      continue;
    }
    // Content that is one bare object is structured output, not a block.
    const text = readTextBlock(block) ?? (block === content && !fieldsOf(block).type ? textOf(block) : undefined);
    if (!text) continue;
    if (said) said.text += `\n${text}`;
    else {
      said = { kind, text };
      parts.push(said);
    }
  }
  return parts;
}

function readToolMessage(message: Fields, content: unknown): Part[] {
  const holdsResults = Array.isArray(content) && readActionBlock(fieldsOf(content[0]))?.[0]?.kind === 'tool_result';
  if (holdsResults) return readBlocks(content, 'user').filter(({ kind }) => kind === 'tool_result');
  const part = resultPart(message, content === null ? '' : content, nameOf(message.tool_call_id ?? message.toolCallId));
  if (!nameOf(message.error)) return [part];
  return [{ ...part, text: part.text || nameOf(message.error), failed: true }];
}

/** One message in the shape of any provider or framework. */
export function readMessage(value: unknown, fallback: Speaker): Part[] {
  if (!isFields(value)) return readBlocks(value, fallback);
  const message = (value.role === undefined && fromLangChain(value)) || value;
  const content = message.parts ?? message.content;
  if (message.role === undefined && message.tool_calls === undefined) {
    return readActionBlock(message) ?? readBlocks(content ?? message.text, fallback);
  }
  const speaker = lookUp(SPEAKERS, nameOf(message.role)?.toLowerCase()) ?? fallback;
  if (speaker === 'tool') return readToolMessage(message, content);

  const parts = readBlocks(content ?? message.refusal, speaker);
  const reasoning = nameOf(message.reasoning_content ?? message.reasoning);
  if (reasoning) parts.unshift({ kind: 'reasoning', text: reasoning });
  const calls = listOf(message.tool_calls ?? message.toolCalls ?? message.function_call).flatMap(readCall);
  if (calls.length === 0) return parts;
  // Some libraries list each call among the content blocks as well.
  return parts.filter(({ kind }) => kind !== 'tool_call').concat(calls);
}

export function toMessages(parts: Part[], cut: boolean): Messages {
  const last = parts.at(-1);
  if (cut && last) last.cut = true;
  return { parts, cut };
}

/** A list of messages, as JSON text or as a structure. Plain text is one message. */
export function readMessages(raw: unknown, fallback: Speaker): Messages | undefined {
  if (raw === undefined || raw === null) return undefined;
  const { value, cut } = parseJson(raw);
  return toMessages(
    listOf(value).flatMap((message) => readMessage(message, fallback)),
    cut,
  );
}

/** Instructions given apart from the messages: text, or a list of blocks. */
export function readInstructions(raw: unknown): Messages | undefined {
  if (raw === undefined || raw === null) return undefined;
  const { value, cut } = parseJson(raw);
  const parts = readBlocks(
    fieldsOf(value).parts ?? (isFields(value) && typeof raw === 'string' ? raw : value),
    'system',
  );
  return toMessages(parts, cut);
}
