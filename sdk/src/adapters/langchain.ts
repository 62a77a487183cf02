import { type ContentBlock, ToolMessage } from '@langchain/core/messages';
import { convertToOpenAITool } from '@langchain/core/utils/function_calling';
import { type AgentMiddleware, createMiddleware, ToolInvocationError } from 'langchain';
import { readResult } from '@/lib/dialects/formats/results';
import { fieldsOf } from '@/lib/dialects/reading/values';
import { entryOf } from '@/lib/rules/config';
import { ENVELOPE_PROMPT } from '../guard/envelope';
import type { Headwater } from '../headwater';
import { trials } from '../runtime';
import { scopes } from '../scope';
import { OpenTurn } from '../turn';
import type { ToolSpec } from '../types';
import type { OptionsByTool } from './options';
import { dataOf, relay } from './relay';

/** Undefined for a tool that the model's provider runs. */
function specOf(tool: unknown, options: OptionsByTool): ToolSpec | undefined {
  if (typeof fieldsOf(tool).invoke !== 'function') return undefined;
  const { name, description = '', parameters } = convertToOpenAITool(tool as Record<string, unknown>).function;
  return { ...entryOf(options, name), name, description, parameters };
}

function media(message: unknown): ContentBlock[] {
  const blocks = ToolMessage.isInstance(message) && Array.isArray(message.content) ? message.content : [];
  return blocks.filter(({ type }) => /^(?:image|audio|video)/.test(type));
}

/** Puts every tool of a LangChain agent under the guard. Invoke the agent within a turn. */
export function guardMiddleware(headwater: Headwater, options: OptionsByTool = {}): AgentMiddleware {
  return createMiddleware({
    name: 'Headwater',

    async wrapModelCall(request, handler) {
      const guards = request.tools.map((tool) => {
        const spec = specOf(tool, options);
        return spec && headwater.tool(spec, () => {});
      });
      const offered = await headwater.offer(guards.filter((guard) => guard !== undefined));
      const tools = request.tools.flatMap((tool, index): typeof request.tools => {
        const guard = guards[index];
        if (guard && !offered.includes(guard)) return [];
        // The test kit rewrites descriptions, and LangChain refuses a changed tool but takes a bare definition.
        return guard && trials.getStore() ? [{ type: 'function', function: guard.definition }] : [tool];
      });

      let { systemMessage } = request;
      const turn = scopes.getStore();
      if (turn instanceof OpenTurn && systemMessage.text)
        turn.instruct(systemMessage.text.replace(ENVELOPE_PROMPT, '').trimEnd());
      else if (turn instanceof OpenTurn && turn.prompt) systemMessage = systemMessage.concat(turn.prompt);
      if (headwater.mode === 'enforce' && !systemMessage.text.includes(ENVELOPE_PROMPT))
        systemMessage = systemMessage.concat(`${systemMessage.text && '\n\n'}${ENVELOPE_PROMPT}`);
      return handler({ ...request, tools, systemMessage });
    },

    async wrapToolCall(request, handler) {
      const { id = '', name, args } = request.toolCall;
      const spec = specOf(request.tool, options) ?? { name, description: '' };
      let answer: Awaited<ReturnType<typeof handler>> | undefined;
      const run = async (given: Record<string, unknown>): Promise<unknown> => {
        answer = await handler({ ...request, toolCall: { ...request.toolCall, args: given } });
        const messages = ToolMessage.isInstance(answer) ? [answer] : [fieldsOf(answer.update).messages].flat();
        const message = messages.filter(ToolMessage.isInstance).find(({ tool_call_id }) => tool_call_id === id);
        if (message?.status === 'error') throw new Error(message.text);
        return message && dataOf(readResult(media(message).length > 0 ? message.text : message.content).text);
      };
      const passes = (error: unknown): boolean =>
        // LangGraph pauses and redirects by throwing, and LangChain has the model correct bad arguments.
        fieldsOf(error).is_bubble_up === true ||
        error instanceof ToolInvocationError ||
        request.runtime.signal?.aborted === true;
      let relayed: Awaited<ReturnType<typeof relay>>;
      try {
        relayed = await relay(headwater, spec, run, { args, callId: id, passes });
      } catch (error) {
        if (answer) return answer;
        if (passes(error)) throw error;
        // What LangChain makes of a tool's error when no middleware wraps the call.
        return new ToolMessage({ name, tool_call_id: id, content: `${error}\n Please fix your mistakes.` });
      }
      if ('own' in relayed) return answer as ToolMessage;
      const text = JSON.stringify(relayed.envelope);
      const content = media(answer).length > 0 ? [{ type: 'text', text }, ...media(answer)] : text;
      const status = relayed.envelope.status === 'error' ? 'error' : 'success';
      const artifact = ToolMessage.isInstance(answer) ? answer.artifact : undefined;
      const message = new ToolMessage({ name, tool_call_id: id, content, status, artifact });
      if (!answer || ToolMessage.isInstance(answer)) return message;
      // A command carries its tool message among other changes to the agent's state.
      const update = fieldsOf(answer.update);
      const isOwn = (one: unknown): boolean => ToolMessage.isInstance(one) && one.tool_call_id === id;
      if (Array.isArray(update.messages)) update.messages = update.messages.map((one) => (isOwn(one) ? message : one));
      return answer;
    },
  });
}
