import type { Envelope } from '@/lib/policy/guard/types';
import type { Plan } from '@/lib/session/types';
import type { Tool } from '../types';

export type AbstractStep = Plan['steps'][number];

export interface PlanResult {
  step: AbstractStep;
  tool: string;
  result: Envelope;
}

export interface PlannerOptions {
  /** Any model: a prompt in, its answer out. It is never shown a tool's description. */
  model(prompt: string): string | PromiseLike<string>;
  tools: Tool[];
  /** Writes the arguments of one step. By default `model` does, from the schema without its prose. */
  argumentsFor?(task: { request: string; step: AbstractStep; tool: string; results: PlanResult[] }): unknown;
  /** Keeps the plan of each request for an hour. Arguments are never kept. */
  cache?: boolean;
}

export interface PlanOutcome {
  /** After `asked` and `refused` nothing has run. `stopped` ends with the step that failed or came back empty. */
  status: 'done' | 'asked' | 'refused' | 'stopped';
  /** The question, or the reason, in words for the user. Empty when done. */
  message: string;
  steps: AbstractStep[];
  results: PlanResult[];
}

/** Plans a request, by default the turn's input, and carries the plan out. Call it within a turn. */
export type Planner = (request?: string) => Promise<PlanOutcome>;
