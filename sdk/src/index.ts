export type { Envelope } from '@/lib/policy/guard/types';
export { ENVELOPE_PROMPT, ToolError } from './guard/envelope';
export { createHeadwater, type Headwater } from './headwater';
export type { Planner, PlannerOptions, PlanOutcome, PlanResult } from './plan/types';
export type { Field, Options, Policy, Tool, ToolOptions, ToolSpec, Turn, TurnOptions } from './types';
