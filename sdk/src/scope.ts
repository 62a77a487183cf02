import { AsyncLocalStorage } from 'node:async_hooks';
import type { Attributes, Span } from '@opentelemetry/api';
import { Conversation } from './guard/conversation';
import type { DeclaredField } from './record/context-fields';
import type { ValueFinder } from './record/declared-values';
import type { Runtime } from './runtime';

/** Where a tool is offered or called: a turn, or nowhere in particular. */
export interface Scope {
  runtime: Runtime;
  conversation: Conversation;
  fields: DeclaredField[];
  /** Absent when no field is secret. */
  findSecrets?: ValueFinder;
  span?: Span;
  startTime?: number;
}

export const scopes = new AsyncLocalStorage<Scope>();

/** Outside a turn the policy still holds, but there is no conversation to check against. */
export function currentScope(runtime: Runtime): Scope {
  const scope = scopes.getStore();
  return scope?.runtime === runtime
    ? scope
    : { runtime, conversation: new Conversation('', runtime.options), fields: [] };
}

export const sessionAttributes = ({ conversation }: Scope): Attributes => ({
  'gen_ai.conversation.id': conversation.id || undefined,
});

/** Records a step that takes no time. */
export function note(scope: Scope, name: string, attributes: Attributes, time?: number): void {
  const { recorder } = scope.runtime;
  const at = time ?? recorder.now();
  recorder.end(recorder.start(name, scope.span, at), { ...sessionAttributes(scope), ...attributes }, at);
}
