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

export type Step =
  MessageStep | ToolCallStep | ToolResultStep | DocumentStep | ToolDescriptionStep | ContextStep | ModelCallStep;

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
