import { asSchema, type Tool, type ToolExecutionOptions, type ToolResultPart, type ToolSet } from 'ai';
import { entryOf } from '@/lib/rules/config';
import type { Headwater } from '../headwater';
import type { ToolSpec } from '../types';
import type { OptionsByTool } from './options';
import { dataOf, relay } from './relay';

/** A tool may yield drafts of its result, which would reach the user unchecked. */
async function finalOutput(output: unknown): Promise<unknown> {
  if (typeof output !== 'object' || output === null || !(Symbol.asyncIterator in output)) return output;
  let last: unknown;
  for await (last of output as AsyncIterable<unknown>);
  return last;
}

type OutputPart = Extract<ToolResultPart['output'], { type: 'content' }>['value'][number];

function textIn(part: OutputPart): string | undefined {
  if (part.type === 'file' && part.data.type === 'text') return part.data.text;
  return part.type === 'text' ? part.text : undefined;
}

/** What the call of the model is given too, for the descriptions that are functions. */
export interface CallContext {
  toolsContext?: Record<string, unknown>;
  experimental_sandbox?: ToolExecutionOptions<unknown>['experimental_sandbox'];
}

function descriptionOf(name: string, tool: Tool, { toolsContext = {}, experimental_sandbox }: CallContext): string {
  if (typeof tool.description !== 'function') return tool.description ?? '';
  const context = entryOf(toolsContext, name);
  if (tool.contextSchema && context === undefined) {
    throw new TypeError(
      `The description of ${name} needs its context. Give guardTools a fourth argument, { toolsContext }.`,
    );
  }
  return tool.description({ context, experimental_sandbox });
}

function guarded(headwater: Headwater, tool: Tool, spec: ToolSpec): Tool {
  const { execute, toModelOutput } = tool;
  if (!execute) return tool;
  const isEnforced = headwater.mode === 'enforce';
  const mediaByCall = new Map<string, unknown[]>();
  const withMedia = ({ toolCallId, output }: { toolCallId: string; output: unknown }): object => {
    const media = mediaByCall.get(toolCallId) ?? [];
    if (media.length === 0) return { type: 'json', value: output };
    return { type: 'content', value: [{ type: 'text', text: JSON.stringify(output) }, ...media] };
  };
  return {
    ...tool,
    // These describe the tool's own output, which the envelope replaces.
    ...(isEnforced && { outputSchema: undefined, toModelOutput: withMedia }),
    async execute(input: unknown, options: ToolExecutionOptions<unknown>) {
      const run = async (args: unknown): Promise<unknown> => {
        const output = await finalOutput(await execute.call(tool, args, options));
        if (!isEnforced || !toModelOutput) return output;
        // The model is to read no more than the tool meant it to.
        const shown = await toModelOutput({ toolCallId: options.toolCallId, input: args, output });
        if (shown.type.startsWith('error')) throw 'value' in shown ? shown.value : shown;
        if (shown.type !== 'content') return 'value' in shown ? shown.value : shown;
        mediaByCall.set(
          options.toolCallId,
          shown.value.filter((part) => textIn(part) === undefined),
        );
        return dataOf(shown.value.flatMap((part) => textIn(part) ?? []).join('\n'));
      };
      const call = { args: input, callId: options.toolCallId, passes: () => options.abortSignal?.aborted === true };
      const answer = await relay(headwater, spec, run, call);
      return 'own' in answer ? answer.own : answer.envelope;
    },
  } as Tool;
}

/** The tools of the Vercel AI SDK, under the guard. Call it within each turn: it leaves out those that are not to be shown. */
export async function guardTools(
  headwater: Headwater,
  tools: ToolSet,
  options: OptionsByTool = {},
  call: CallContext = {},
): Promise<ToolSet> {
  const entries = await Promise.all(
    Object.entries(tools).map(async ([name, tool]) => {
      const parameters = await asSchema(tool.inputSchema).jsonSchema;
      const spec = { ...entryOf(options, name), name, description: descriptionOf(name, tool, call), parameters };
      return Object.assign(
        headwater.tool(spec, () => {}),
        { spec, tool },
      );
    }),
  );
  return Object.fromEntries(
    (await headwater.offer(entries)).map(({ spec, tool, definition: { description } }) => [
      spec.name,
      // The model reads the very text that was checked, never a later answer of a function.
      guarded(headwater, (description || tool.description ? { ...tool, description } : tool) as Tool, spec),
    ]),
  );
}
