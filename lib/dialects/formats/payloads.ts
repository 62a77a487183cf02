import { parseJson } from '@/lib/dialects/reading/json';
import { fieldsOf, isFields, listOf, nameOf, textOf } from '@/lib/dialects/reading/values';
import type { Content, Messages, RetrievedDocument } from '@/lib/dialects/types';
import { readActionBlock } from './blocks';
import { readDefinitions } from './definitions';
import { fromLangChain } from './langchain';
import { readInstructions, readMessage, type Speaker, toMessages } from './messages';

function isMessage(value: unknown): boolean {
  if (!isFields(value)) return false;
  if (value.role !== undefined) return ['content', 'parts', 'tool_calls'].some((key) => key in value);
  return 'tool_calls' in value || Boolean(fromLangChain(value) ?? readActionBlock(value));
}

/** A provider's raw request, a list of messages or a bare prompt. */
export function readRequest(raw: unknown): Content {
  if (raw === undefined || raw === null) return {};
  const { value, cut } = parseJson(raw);
  const request = fieldsOf(value);
  const config = fieldsOf(request.config);
  const listed = isMessage(value) ? value : (request.messages ?? request.input ?? request.contents ?? request.prompt);
  // LangChain batches its prompts, so its list is nested.
  const messages = listOf(listed ?? value).flat();
  const isKnown = listed !== undefined || !isFields(value);
  const parts = isKnown
    ? messages.flatMap((message) => readMessage(message, 'user'))
    : readMessage(cut ? undefined : textOf(raw), 'user');
  const tools = listOf(request.tools ?? request.functions ?? config.tools ?? fieldsOf(request.toolConfig).tools);
  const system = request.system ?? request.instructions ?? request.systemInstruction ?? request.system_instruction;
  return {
    model: nameOf(request.model),
    system: readInstructions(system ?? config.systemInstruction ?? config.system_instruction),
    input: toMessages(parts, cut),
    definitions: readDefinitions(cut ? tools.slice(0, -1) : tools).definitions,
  };
}

function responseMessages(value: unknown): unknown[] {
  if (isMessage(value)) return [value];
  const { choices, generations, candidates, output, message } = fieldsOf(value);
  return listOf(choices ?? generations ?? candidates ?? output ?? message ?? value)
    .flat()
    .flatMap((item) => {
      if (isMessage(item)) return [item];
      const { message, content, text, type } = fieldsOf(item);
      const inner = [message, content].find(isMessage);
      if (inner) return [inner];
      const isText = typeof text === 'string' && (type === 'text' || (choices ?? generations) !== undefined);
      return isText ? [text] : [];
    });
}

/** A provider's raw response. Anything else is the model's own text, as when it streams or answers in JSON. */
export function readResponse(raw: unknown): Messages | undefined {
  if (raw === undefined || raw === null) return undefined;
  const { value, cut } = parseJson(raw);
  const messages = responseMessages(value);
  if (messages.length > 0)
    return toMessages(
      messages.flatMap((message) => readMessage(message, 'reply')),
      cut,
    );
  return toMessages(cut ? [] : readMessage(textOf(typeof value === 'string' ? value : raw), 'reply'), cut);
}

const RUN_TEXT_KEYS = {
  user: ['input', 'question', 'query', 'prompt', 'message', 'user_input', 'user_message', 'text'],
  reply: ['output', 'final_output', 'answer', 'reply', 'response', 'result', 'text', 'content', 'message'],
};

/** What the user said to a whole run, or what it answered. Applications record these in any shape. */
export function readRunMessage(raw: unknown, speaker: Exclude<Speaker, 'system'>): Messages | undefined {
  if (raw === undefined || raw === null) return undefined;
  const { value, cut } = parseJson(raw);
  if (typeof value === 'string') return { parts: [{ kind: speaker, text: value }] };
  const fields = fieldsOf(value);
  const messages = listOf(fields.messages ?? value).filter(isMessage);
  if (messages.length > 0)
    return toMessages(
      messages.flatMap((message) => readMessage(message, speaker)),
      cut,
    );
  const text = RUN_TEXT_KEYS[speaker].map((key) => fields[key]).find((field) => typeof field === 'string');
  return toMessages(readMessage(text, speaker), cut);
}

function readDocument(item: unknown): RetrievedDocument {
  if (!isFields(item)) return { text: textOf(item) };
  const fields = [item.kwargs, item.document, item.node].find(isFields) ?? item;
  const { id, score, metadata, ...rest } = fields;
  const text = fields.content ?? fields.page_content ?? fields.pageContent ?? fields.text ?? fields.document;
  return { id: nameOf(id), text: textOf(text ?? (Object.keys(rest).length > 0 ? rest : undefined)) };
}

export function readDocuments(raw: unknown): Pick<Content, 'documents' | 'cut'> {
  if (raw === undefined || raw === null) return {};
  const { value, cut } = parseJson(raw);
  const { documents, results, matches } = fieldsOf(value);
  return {
    documents: listOf(documents ?? results ?? matches ?? value)
      .flat()
      .map(readDocument),
    cut: cut || undefined,
  };
}
