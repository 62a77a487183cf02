import type { Signature } from '@/lib/policy/tool-policy';

export const CONTEXT_LEVELS = ['public', 'internal', 'confidential', 'secret'] as const;
export type ContextLevel = (typeof CONTEXT_LEVELS)[number];

interface StepBase {
  /** Unique in the session, safe in a URL, and free of content: it is stored in plain. */
  id: string;
  traceId: string;
  spanId: string;
  /** Epoch milliseconds. Order comes from `Session.steps`, not from this. */
  time: number;
  /** Set when a sub-agent took the step. */
  subAgent?: string;
}

/** A text that recurs, such as the system prompt, is one step, where the model first saw it. */
export interface MessageStep extends StepBase {
  kind: 'system' | 'user' | 'reasoning' | 'reply';
  text: string;
}

export interface ToolCallStep extends StepBase {
  kind: 'tool_call';
  tool: string;
  /** As the sender gave it: it may be absent, or repeat within a session. */
  callId?: string;
  /** The arguments, normally JSON. Empty when they were not captured. */
  text: string;
}

export interface ToolResultStep extends StepBase {
  kind: 'tool_result';
  tool: string;
  callId?: string;
  /** Id of the `tool_call` step that this answers. */
  callStep: string;
  /** By status or by text. */
  failed: boolean;
  /** The tool's own return value or error, with library wrappers removed. Empty when not captured. */
  text: string;
}

export interface DocumentStep extends StepBase {
  kind: 'document';
  /** The retriever's name. */
  retriever: string;
  documentId?: string;
  text: string;
}

export interface ToolDefinition {
  name: string;
  description: string;
  /** The arguments' JSON Schema. */
  parameters?: unknown;
}

/** One version of a tool's definition, where the model first saw it. */
export interface ToolDescriptionStep extends StepBase {
  kind: 'tool_description';
  definition: ToolDefinition;
}

export interface ContextField {
  name: string;
  segment?: string;
  source?: string;
  level?: ContextLevel;
  inPrompt: boolean;
}

/** The fields that the sender declared for the next model call. */
export interface ContextStep extends StepBase {
  kind: 'context';
  fields: ContextField[];
}

/** Stands after what the model read and before what it wrote. */
export interface ModelCallStep extends StepBase {
  kind: 'model_call';
  model?: string;
  /** Id of the `system` step in force. */
  systemStep?: string;
  /** Ids of the `tool_description` steps on offer. */
  toolSteps: string[];
}

export const GUARD_STAGES = ['call', 'result', 'reply', 'match'] as const;
/** `changed` went on with parts filled in, removed or masked. `asked` was put to a person. */
export const GUARD_OUTCOMES = ['allowed', 'changed', 'asked', 'blocked'] as const;
export type GuardOutcome = (typeof GUARD_OUTCOMES)[number];

export interface GuardReason {
  /** `explainCheck` puts it into words. */
  check: string;
  /** A field's path or name, or a domain. Never a value. */
  target?: string;
}

/** What the SDK's guard decided before a call, after one, before a reply, or in matching a plan step to a tool. */
export interface Decision {
  stage: (typeof GUARD_STAGES)[number];
  outcome: GuardOutcome;
  /** False in observe-only mode, where everything went ahead untouched. */
  enforced: boolean;
  reasons: GuardReason[];
  /** The raw error, the result or the reply that the guard objected to. Otherwise empty. */
  text: string;
  /** Empty for a reply, and for a plan step that no tool fits. */
  tool: string;
  /** The index, in the latest plan, of the step that was matched or run. */
  planStep?: number;
  /** Of a match, from 0 to 1. */
  confidence?: number;
  /** The tool's trusted signature, as the guard had it. */
  signature?: Signature;
}

/** Follows the call or the result that it judges. */
export interface GuardStep extends StepBase, Decision {
  kind: 'guard';
  /** Id of the `tool_call`, `tool_result` or `reply` step that was judged, where the session has it. */
  about?: string;
}

/** What a planner that saw no tool meant to do, or the question that it asked instead. */
export interface Plan {
  steps: Pick<Signature, 'action' | 'object'>[];
  question?: string;
  cached: boolean;
}

/** In force until the next plan or user message. */
export interface PlanStep extends StepBase, Plan {
  kind: 'plan';
  /** The question, or the steps, one a line. */
  text: string;
}

export type Step =
  | MessageStep
  | ToolCallStep
  | ToolResultStep
  | DocumentStep
  | ToolDescriptionStep
  | ContextStep
  | ModelCallStep
  | GuardStep
  | PlanStep;

/** Evidence that the sender dropped, cut or never captured. Free of content. */
export interface Gap {
  kind: 'attributes-dropped' | 'value-cut' | 'content-missing' | 'conflicting-span';
  traceId: string;
  spanId: string;
}

export interface Session {
  /** The sender's session id, or the trace id when there is none. */
  id: string;
  /** The `service.name` that sent it. */
  agent: string;
  environment?: string;
  userId?: string;
  traceIds: string[];
  start: number;
  end: number;
  spanCount: number;
  /** In causal order: a step could have read only the steps before it. Parallel calls all precede their results. */
  steps: Step[];
  gaps: Gap[];
}
