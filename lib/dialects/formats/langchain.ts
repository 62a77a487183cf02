import { type Fields, fieldsOf, isFields, listOf, lookUp } from '@/lib/dialects/reading/values';

const ROLES: Record<string, string> = {
  human: 'user',
  ai: 'assistant',
  system: 'system',
  tool: 'tool',
  function: 'tool',
};

/** Rewrites a LangChain message, serialized (`{lc, id, kwargs}`) or dumped (`{type, data}`, `{type, content}`), in OpenAI's shape. */
export function fromLangChain(message: Fields): Fields | undefined {
  const className = message.lc === undefined ? message.type : listOf(message.id).at(-1);
  if (typeof className !== 'string') return undefined;
  const role = lookUp(ROLES, className.replace(/Message(?:Chunk)?$/, '').toLowerCase());
  const body = [message.kwargs, message.data].find(isFields) ?? message;
  if (!role || body.content === undefined) return undefined;
  const calls = listOf(body.tool_calls);
  return { ...body, role, tool_calls: calls.length > 0 ? calls : fieldsOf(body.additional_kwargs).tool_calls };
}
