import type { Envelope } from '@/lib/policy/guard/types';
import { parseExactly } from '../guard/apply-edits';
import type { Headwater } from '../headwater';
import { trials } from '../runtime';
import type { ToolSpec } from '../types';

interface RelayedCall {
  args: unknown;
  callId?: string;
  /** Whether an error is the framework's own signal, such as an abort, and so not for the model. */
  passes?(error: unknown): boolean;
}

/**
 * Runs a framework's call under the guard. While the guard only observes, the framework gets the tool's `own` result
 * or error, so that nothing changes for the agent.
 */
export async function relay(
  headwater: Headwater,
  spec: ToolSpec,
  run: (args: Record<string, unknown>) => Promise<unknown>,
  { args, callId, passes }: RelayedCall,
): Promise<{ envelope: Envelope } | { own: unknown }> {
  let outcome: { own: unknown } | { error: unknown } | undefined;
  const tool = headwater.tool(spec as ToolSpec<Record<string, unknown>>, async (given) => {
    try {
      outcome = { own: await run(given) };
      return outcome.own;
    } catch (error) {
      outcome = { error };
      throw error;
    }
  });
  const envelope = await tool(args, { callId });
  // In a trial, the envelope alone holds the spoilt result.
  const isUntouched = headwater.mode === 'observe' && !trials.getStore();
  if (outcome && 'error' in outcome && (isUntouched || passes?.(outcome.error))) throw outcome.error;
  return outcome && 'own' in outcome && isUntouched ? outcome : { envelope };
}

/** Frameworks hand a result over as text. An output schema, and the model, are better served by the JSON in it. */
export function dataOf(text = ''): unknown {
  return (/^\s*[[{]/.test(text) ? parseExactly(text) : undefined) ?? text;
}
