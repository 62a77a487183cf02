import type { Part, RetrievedDocument } from '@/lib/dialects/types';
import type { Exchange, Execution, Origin } from './activity';
import type { ContextField, ToolDefinition } from './types';

/** One event of the conversation, however often it was reported. */
export interface Entry {
  part: Part;
  origin: Origin;
  time: number;
  /** Index of the slot that holds it. */
  slot: number;
  /** Its place among the entries of its thread. */
  order: number;
  /** On a call. */
  result?: Entry;
  /** On a result. */
  call?: Entry;
  /** On a call: the index of the slot whose model made it, or -1 when that was before the first. */
  madeIn?: number;
  /** On a call: its tool span, when that holds a guard's decisions. */
  guarded?: Execution;
}

export interface Supplied {
  origin: Origin;
  fields?: ContextField[];
  retriever?: string;
  document?: RetrievedDocument;
}

/** One exchange and the events around it, in the order of these fields. The last slot has no exchange. */
export interface Slot {
  exchange?: Exchange;
  /** Tools that ran before the exchange and that no message shows. */
  earlier: Entry[];
  /** What was new in its input. */
  read: Entry[];
  supplied: Supplied[];
  system?: Entry;
  definitions: ToolDefinition[];
  /** Definitions from tool spans and listings, for senders whose model calls have none. */
  described: ToolDefinition[];
  written: Entry[];
}

export function emptySlot(exchange?: Exchange): Slot {
  return { exchange, earlier: [], read: [], supplied: [], definitions: [], described: [], written: [] };
}

export const isWrittenByModel = ({ kind }: Part): boolean =>
  kind === 'reply' || kind === 'tool_call' || kind === 'reasoning';
