import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import type { CallToolResult, Tool } from '@modelcontextprotocol/sdk/types.js';
import { isFields } from '@/lib/dialects/reading/values';
import { entryOf } from '@/lib/rules/config';
import type { Headwater } from '../headwater';
import type { ToolSpec } from '../types';
import type { OptionsByTool } from './options';
import { dataOf, relay } from './relay';

/** A server that pages for ever must not hold a call up. */
const MAX_PAGES = 100;

type Block = CallToolResult['content'][number];

function textOf(block: Block): string[] {
  if (block.type === 'text') return [block.text];
  if (block.type === 'resource_link') return [JSON.stringify(block)];
  return block.type === 'resource' && 'text' in block.resource ? [block.resource.text] : [];
}

/** The same client, with `listTools` and `callTool` under the guard. */
export function guardClient(headwater: Headwater, client: Client, options: OptionsByTool = {}): Client {
  const specs = new Map<string, ToolSpec>();
  const learn = ({ name, description = '', inputSchema }: Tool): ToolSpec => {
    const spec = { ...entryOf(options, name), name, description, parameters: inputSchema };
    specs.set(name, spec);
    return spec;
  };

  async function specOf(name: string): Promise<ToolSpec> {
    let cursor: string | undefined;
    for (let page = 0; !specs.has(name) && page < MAX_PAGES && (page === 0 || cursor); page++) {
      const listing = await client.listTools({ cursor });
      for (const tool of listing.tools) if (!specs.has(tool.name)) learn(tool);
      cursor = listing.nextCursor;
    }
    return specs.get(name) ?? { name, description: '' };
  }

  const listTools: Client['listTools'] = async (...request) => {
    const listing = await client.listTools(...request);
    const guards = listing.tools.map((tool) =>
      Object.assign(
        headwater.tool(learn(tool), () => {}),
        { tool },
      ),
    );
    const tools = (await headwater.offer(guards)).map(({ tool, definition: { description } }) =>
      description ? { ...tool, description } : tool,
    );
    return { ...listing, tools };
  };

  const callTool: Client['callTool'] = async (params, schema, requestOptions) => {
    let own: CallToolResult | undefined;
    const run = async (args: Record<string, unknown>): Promise<unknown> => {
      own = (await client.callTool({ ...params, arguments: args }, schema, requestOptions)) as CallToolResult;
      const text = (own.content ?? []).flatMap(textOf).join('\n');
      if (own.isError) throw new Error(text);
      return own.structuredContent ?? dataOf(text);
    };
    const call = { args: params.arguments, passes: () => requestOptions?.signal?.aborted === true };
    const relayed = await relay(headwater, await specOf(params.name), run, call).catch((error) => {
      if (!own) throw error;
      return { own };
    });
    if ('own' in relayed) return own as CallToolResult;
    const { envelope } = relayed;
    const text = { type: 'text' as const, text: JSON.stringify(envelope) };
    if (envelope.status === 'error') return { content: [text], isError: true };
    const media = (own?.content ?? []).filter((block) => textOf(block).length === 0);
    const data = envelope.external_data;
    return { content: [text, ...media], ...(own?.structuredContent && isFields(data) && { structuredContent: data }) };
  };

  return new Proxy(client, {
    get: (target, key) => (key === 'listTools' ? listTools : key === 'callTool' ? callTool : Reflect.get(target, key)),
  });
}
