import type { AttributeValue, Span, SpanEvent } from '@/lib/otlp/types';
import type { ContextField, Decision, Plan, ToolDefinition } from '@/lib/session/types';

/** A span event, or a log record tied to the span. Only a log record has a body. */
export interface RecordedEvent extends SpanEvent {
  body?: AttributeValue;
}

export interface RecordedSpan extends Span {
  events: RecordedEvent[];
}

/**
 * What a span does. A `chain` groups other spans. An `aside`, such as a guardrail, may call a model outside the
 * conversation. A `listing` reports a server's tools.
 */
export type Role = 'model' | 'tool' | 'agent' | 'chain' | 'retrieval' | 'aside' | 'listing';

/** What can be told of a span without parsing its content. */
export interface Identity {
  role?: Role;
  /** The tool's, agent's or retriever's name. */
  name?: string;
  /** Empty when the span's id is known to be a placeholder. */
  sessionId?: string;
  userId?: string;
  environment?: string;
  contextFields?: ContextField[];
  plan?: Plan;
  /** A guard's decisions that belong to no tool call. */
  decisions?: Decision[];
}

/** One thing said or done in a conversation. A message holds one or more. */
export interface Part {
  kind: 'system' | 'user' | 'reasoning' | 'reply' | 'tool_call' | 'tool_result';
  /** Absent when the sender did not capture it. */
  text?: string;
  tool?: string;
  callId?: string;
  failed?: boolean;
  /** The text may end early. */
  cut?: boolean;
  /** A call whose arguments are right, but whose tool may be another call's. */
  doubtful?: boolean;
}

export interface Messages {
  parts: Part[];
  /** The record ends early, so the newest messages are missing. */
  cut?: boolean;
}

export interface RetrievedDocument {
  id?: string;
  text?: string;
}

export interface Content {
  model?: string;
  /** Instructions recorded apart from the messages. */
  system?: Messages;
  input?: Messages;
  output?: Messages;
  definitions?: ToolDefinition[];
  /** The input is known to repeat nothing. */
  onlyNew?: boolean;
  /** The run is known to call a model, though no span may show it. */
  callsModel?: boolean;
  /** The input was never put to a model. */
  unanswered?: boolean;
  callId?: string;
  arguments?: string;
  result?: string;
  failed?: boolean;
  error?: string;
  documents?: RetrievedDocument[];
  /** A guard's decisions about this tool call. */
  decisions?: Decision[];
  /** Something was shortened. */
  cut?: boolean;
  /** Something was replaced by a placeholder. */
  hidden?: boolean;
}

/** Both methods see every span and return what they recognise in it. A field left undefined goes to later dialects. */
export interface Dialect {
  identify?(span: RecordedSpan): Identity | undefined;
  read?(span: RecordedSpan, role: Role): Content | undefined;
}
