import type { Part, RetrievedDocument } from '@/lib/dialects/types';
import type { ContextField, Decision, Plan, ToolDefinition } from './types';

export interface Origin {
  traceId: string;
  spanId: string;
  start: number;
  end: number;
  subAgent?: string;
}

export const byStart = (a: Origin, b: Origin): number => a.start - b.start;

/** A model call, or what a whole run was asked or answered where no model call shows it. */
export interface Exchange extends Origin {
  isModelCall: boolean;
  model?: string;
  /** Tells one turn, or one task of a sub-agent, from the next within a trace. */
  runId?: string;
  input: Part[];
  /** Absent when it was not captured. */
  output?: Part[];
  definitions: ToolDefinition[];
  /** `new` repeats nothing. `cut` lacks its newest messages. Otherwise the input may begin with history. */
  inputIs?: 'new' | 'cut';
  failed?: boolean;
}

/** A tool span. */
export interface Execution extends Origin {
  call: Part;
  result: Part;
  decisions?: Decision[];
  definitions: ToolDefinition[];
}

/** What became available to the next model call. */
export interface Supply extends Origin {
  retriever?: string;
  documents?: RetrievedDocument[];
  fields?: ContextField[];
  plan?: Plan;
  decisions?: Decision[];
  definitions: ToolDefinition[];
}

/** What spans report, before the reports of one event are merged. */
export interface Activity {
  exchanges: Exchange[];
  executions: Execution[];
  supplies: Supply[];
}
