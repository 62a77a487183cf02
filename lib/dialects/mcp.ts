import { nameOf } from './reading/values';
import type { Dialect } from './types';

const CALL = 'tools/call';

/** OpenTelemetry's MCP conventions. `mcp.session.id` names a connection, not a conversation, so it is not read. */
export const mcp: Dialect = {
  identify({ attributes, name }) {
    if (attributes['mcp.method.name'] !== CALL) return undefined;
    return { role: 'tool', name: name.startsWith(`${CALL} `) ? nameOf(name.slice(CALL.length + 1)) : undefined };
  },
};
