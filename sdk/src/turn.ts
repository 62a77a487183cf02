import type { Span } from '@opentelemetry/api';
import { GUARD_ATTRIBUTE, TURN_ATTRIBUTE } from '@/lib/dialects/headwater-sdk';
import { agentConfigOf } from '@/lib/rules/config';
import type { Decision } from '@/lib/session/types';
import { Conversation } from './guard/conversation';
import { ENVELOPE_PROMPT } from './guard/envelope';
import { type DeclaredField, isAtMost, namesOnly, notePrompt, readContext, viewOf } from './record/context-fields';
import { findValues, type ValueFinder } from './record/declared-values';
import { type Runtime, trials } from './runtime';
import { note, type Scope, scopes } from './scope';
import type { Fields, Turn, TurnOptions, View } from './types';

/** Of a field that changes from turn to turn, the latest texts are followed. */
const MAX_TEXTS_A_FIELD = 1000;

const message = (role: string, content: string): string =>
  JSON.stringify([
    { role, parts: [{ type: 'text', content }], ...(role === 'assistant' && { finish_reason: 'stop' }) },
  ]);

function conversationOf(runtime: Runtime, { session, history = [] }: Omit<TurnOptions, 'system'>): Conversation {
  const known = runtime.conversations.get(session);
  if (known) return known;
  const conversation = new Conversation(session, runtime.options);
  for (const { role, content } of history) conversation.add({ kind: role === 'user' ? role : 'reply', text: content });
  runtime.conversations.set(session, conversation);
  return conversation;
}

/** One question and its answer: an `invoke_agent` span. */
export class OpenTurn implements Turn, Scope {
  readonly conversation: Conversation;
  readonly fields: DeclaredField[];
  readonly findSecrets?: ValueFinder;
  readonly span: Span;
  readonly startTime: number;
  /** The application's own part of the system prompt. */
  prompt = '';

  constructor(
    readonly runtime: Runtime,
    readonly options: TurnOptions,
  ) {
    const { session, input, system = '', context = {} } = options;
    if (typeof session !== 'string' || !session) throw new TypeError('A turn needs a session id, as a string.');
    if (typeof input !== 'string') throw new TypeError("A turn needs the user's input, as a string.");
    const { agent } = runtime.options;
    this.fields = readContext(context, agentConfigOf(runtime.policy.current.config, agent));
    const secrets = this.fields.flatMap(({ level, texts }) => (level === 'secret' ? texts : []));
    if (secrets.length > 0) this.findSecrets = findValues(secrets);
    this.conversation = conversationOf(runtime, options);
    trials.getStore()?.scopes.set(session, this);
    this.instruct(typeof system === 'string' ? system : system(this.view('prompt')));
    this.startTime = runtime.recorder.now();
    this.span = runtime.recorder.start(`invoke_agent ${agent}`, undefined, this.startTime);
    this.declare();
    this.conversation.add({ kind: 'user', text: input });
  }

  get system(): string {
    return this.runtime.enforced ? `${this.prompt}\n\n${ENVELOPE_PROMPT}`.trimStart() : this.prompt;
  }

  view(reader: Parameters<Turn['view']>[0]): View<Fields> {
    return viewOf(this.fields, reader);
  }

  instruct(prompt: string): void {
    if (prompt === this.prompt) return;
    notePrompt(this.fields, prompt);
    this.prompt = prompt;
    const { conversation } = this;
    const latest = conversation.steps.findLast((step) => step.kind === 'system');
    if (!latest || !('text' in latest) || conversation.restore(latest.text) !== prompt)
      conversation.add({ kind: 'system', text: prompt });
  }

  run<Result>(work: () => Result): Result {
    return scopes.run(this, () => this.runtime.recorder.within(this.span, work));
  }

  /** `reply` is what the user was shown. */
  close({ reply, decision, error }: { reply?: string; decision?: Decision; error?: unknown }): void {
    const { runtime, conversation, options, system } = this;
    runtime.declared.declare(this.span.spanContext().traceId, conversation.hiddenNames);
    // Only now is it known which fields were read into a prompt.
    if (this.fields.length > 0)
      note(this, 'context', { 'headwater.context.fields': JSON.stringify(namesOnly(this.fields)) }, this.startTime);
    if (decision) note(this, 'guard reply', { [GUARD_ATTRIBUTE]: JSON.stringify([decision]) });
    if (reply) conversation.add({ kind: 'reply', text: reply });
    conversation.trim();
    // The cache weighs an entry only when it is new.
    runtime.conversations.delete(conversation.id);
    runtime.conversations.set(conversation.id, conversation);
    runtime.recorder.end(this.span, {
      'gen_ai.operation.name': 'invoke_agent',
      [TURN_ATTRIBUTE]: true,
      'gen_ai.agent.name': runtime.options.agent,
      'gen_ai.conversation.id': conversation.id,
      'user.id': options.user,
      'gen_ai.system_instructions': this.prompt ? JSON.stringify([{ type: 'text', content: system }]) : undefined,
      'gen_ai.input.messages': message('user', options.input),
      'gen_ai.output.messages': reply ? message('assistant', reply) : undefined,
      'error.type': error === undefined ? undefined : error instanceof Error ? error.name : '_OTHER',
      'error.message': error instanceof Error ? error.message : undefined,
    });
  }

  private declare(): void {
    const { conversation, fields } = this;
    for (const { name, level, texts } of fields) {
      const earlier = (conversation.declaredValues.get(name) ?? []).filter((text) => !texts.includes(text));
      if (level !== 'public') conversation.declaredValues.set(name, [...earlier.slice(-MAX_TEXTS_A_FIELD), ...texts]);
      // An admin who lowers a level allows a flow, and does not thereby have the value exported.
      const isHidden =
        !isAtMost(level, 'internal') || !isAtMost(this.options.context?.[name]?.level ?? level, 'internal');
      if (isHidden) for (const text of texts) conversation.hiddenNames.set(text, name);
    }
    this.runtime.declared.declare(this.span.spanContext().traceId, conversation.hiddenNames);
    const latest = conversation.steps.findLast((step) => step.kind === 'context');
    const known = latest?.kind === 'context' ? latest.fields : [];
    if (fields.every(({ name, level }) => known.some((field) => field.name === name && field.level === level))) return;
    const kept = known.filter((field) => !fields.some(({ name }) => name === field.name));
    conversation.add({ kind: 'context', fields: [...kept, ...namesOnly(fields)] });
  }
}
