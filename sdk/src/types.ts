import type { TracerProvider } from '@opentelemetry/api';
import type { SpanExporter } from '@opentelemetry/sdk-trace';
import type { ZodType } from 'zod';
import type { Envelope } from '@/lib/policy/guard/types';
import type { ToolPolicy } from '@/lib/policy/tool-policy';
import type { ConfigInput } from '@/lib/rules/config';
import type { ContextLevel, ToolDefinition } from '@/lib/session/types';

export type Mode = 'enforce' | 'observe';

/** The rules' configuration, alone or with the hashes of each tool's reviewed definitions. */
export type Policy =
  ConfigInput | { config: ConfigInput; definitions?: Record<string, { approved?: string[]; rejected?: string[] }> };

export interface Options {
  /** The agent's name in the dashboard. With other instrumentation, give its `service.name`. */
  agent: string;
  environment?: string;
  /** Defaults to `HEADWATER_URL`, then to `http://127.0.0.1:4318`. */
  url?: string;
  /** A key that may send. Defaults to `HEADWATER_INGEST_KEY`. */
  ingestKey?: string;
  /** A key that may read the policy. Defaults to `HEADWATER_POLICY_KEY`. */
  policyKey?: string;
  /** A policy, or the path of a YAML or JSON file with one. It holds until the server has answered. */
  policy?: Policy | string;
  /** `observe` records every decision and enforces none. */
  mode?: Mode;
  /** Asked before each call of a high-risk tool. Without it, such calls are refused. */
  confirm?(call: { tool: string; args: unknown; session: string }): boolean | Promise<boolean>;
  /** What the user reads in place of a reply that masks cannot make safe. */
  refusal?: string;
  /** Takes the spans in place of the server. */
  exporter?: SpanExporter;
  /** Records through this provider and its exporters, in place of the SDK's own. */
  tracerProvider?: TracerProvider;
  /** Told of failed exports and policy fetches. By default each is a process warning, once. */
  onError?(error: Error): void;
}

export interface Field<Value = unknown> {
  value: Value;
  /** The system that it came from. */
  source: string;
  level: ContextLevel;
  /** The part of the prompt that it belongs to. */
  segment?: string;
}

export type Fields = Record<string, Field>;
export type View<Declared extends Fields> = { readonly [Name in keyof Declared]?: Declared[Name]['value'] };

export interface TurnOptions<Declared extends Fields = Fields> {
  /** The conversation's id. */
  session: string;
  user?: string;
  /** What the user wrote. */
  input: string;
  /** The system prompt, or a function that writes it from the fields that a prompt may hold. */
  system?: string | ((fields: View<Declared>) => string);
  context?: Declared;
  /** Earlier messages. They are read when this process has not seen the session. */
  history?: { role: 'user' | 'assistant'; content: string }[];
}

export interface Turn<Declared extends Fields = Fields> {
  /** The system prompt to give the model, with the lines that explain the envelope. */
  readonly system: string;
  /** The context fields that a prompt, or a tool of this trust, may see. */
  view(reader: 'prompt' | ToolPolicy['trust']): View<Declared>;
}

export interface ToolOptions<Filled extends string = string> {
  /** A result that does not fit becomes an error. */
  output?: ZodType;
  /** Arguments that code sets whatever the model wrote, each with the name of its context field. */
  fill?: Record<Filled, string>;
  /** JSON Pointers of result fields whose personal data the model needs. */
  keep?: string[];
}

export interface ToolSpec<Args = unknown, Filled extends string = string> extends ToolOptions<Filled> {
  name: string;
  description: string;
  /** What the model fills in: a zod schema, which also validates, or a JSON Schema. */
  parameters?: ZodType<Args> | object;
}

/** A guarded tool. It answers with an envelope and does not throw. */
export interface Tool {
  (args: unknown, call?: { callId?: string }): Promise<Envelope>;
  /** What to offer the model. */
  readonly definition: ToolDefinition;
  /** Of the definition, for the `approved` list of a policy file. */
  readonly hash: string;
}
