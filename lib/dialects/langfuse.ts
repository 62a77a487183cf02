import { readDocuments, readRequest, readResponse, readRunMessage } from './formats/payloads';
import { readArguments, resultContent } from './formats/results';
import { splitJoinedJson } from './reading/json-tokens';
import { lookUp, nameOf } from './reading/values';
import type { Content, Dialect, Part, Role } from './types';

const ROLES: Record<string, Role> = {
  generation: 'model',
  tool: 'tool',
  agent: 'agent',
  span: 'chain',
  chain: 'chain',
  retriever: 'retrieval',
  evaluator: 'aside',
  guardrail: 'aside',
};

/** When streaming, parallel calls are fused into one, with their arguments joined and one call's name. */
function unfuse(part: Part): Part[] {
  const texts = part.kind === 'tool_call' && part.text ? splitJoinedJson(part.text) : [];
  return texts.length > 1
    ? texts.map((text) => ({ kind: 'tool_call', tool: part.tool, text, doubtful: true }))
    : [part];
}

function readByRole(role: Role, input: unknown, output: unknown): Content {
  if (role === 'tool') return { ...resultContent(output), arguments: readArguments(input) };
  if (role === 'retrieval') return readDocuments(output);
  if (role !== 'model') return { input: readRunMessage(input, 'user'), output: readRunMessage(output, 'reply') };
  const response = readResponse(output);
  return { ...readRequest(input), output: response && { ...response, parts: response.parts.flatMap(unfuse) } };
}

export const langfuse: Dialect = {
  identify: ({ attributes }) => ({
    role: lookUp(ROLES, nameOf(attributes['langfuse.observation.type'])?.toLowerCase()),
    sessionId: nameOf(attributes['langfuse.session.id']),
    userId: nameOf(attributes['langfuse.user.id']),
    environment: nameOf(attributes['langfuse.environment']),
  }),

  read({ attributes }, role) {
    if (attributes['langfuse.observation.type'] === undefined) return undefined;
    const isRun = role === 'agent' || role === 'chain';
    const input = attributes['langfuse.observation.input'] ?? (isRun ? attributes['langfuse.trace.input'] : undefined);
    const output =
      attributes['langfuse.observation.output'] ?? (isRun ? attributes['langfuse.trace.output'] : undefined);
    const content = readByRole(role, input, output);
    content.model = nameOf(attributes['langfuse.observation.model.name']) ?? content.model;
    // The span's status stays unset.
    if (attributes['langfuse.observation.level'] !== 'ERROR') return content;
    return { ...content, failed: true, error: nameOf(attributes['langfuse.observation.status_message']) };
  },
};
