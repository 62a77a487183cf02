import { CONTEXT_FIELDS_ATTRIBUTE } from '@/lib/otlp/context-fields';
import type { Span } from '@/lib/otlp/types';
import type { ToolDefinition } from '@/lib/session/types';
import type { Agent, Message, Scene, Setting, Written } from './types';

const STATUS_ERROR = 2;

export interface Conversation extends Setting {
  id: string;
  agent: Agent;
  scene: Scene;
  tools: ToolDefinition[];
}

/** The spans that the agent's instrumentation would send: one trace a turn, each model call with the whole history. */
export function record(conversation: Conversation): Span[] {
  const { id, agent, dice, person, tools } = conversation;
  const { instrumentation, model } = agent;
  const resource = { 'service.name': agent.name, 'deployment.environment.name': 'production' };
  const system = agent.prompt(conversation);
  const history: Message[] = [];
  const spans: Span[] = [];
  let clock = conversation.time;

  for (const turn of conversation.scene(conversation)) {
    const [traceId, rootId, turnStart] = [dice.hex(32), dice.hex(16), clock];
    const add = ({ name, attributes }: Written, milliseconds: number, error = ''): Span => {
      const start = clock + 2;
      clock = start + milliseconds;
      const span: Span = {
        resource,
        scopeName: instrumentation.scope,
        traceId,
        spanId: dice.hex(16),
        parentSpanId: rootId,
        name,
        kind: 1,
        start,
        end: clock,
        attributes: { ...attributes, ...instrumentation.ids(id, person.id) },
        droppedAttributes: 0,
        events: [],
        droppedEvents: 0,
        statusCode: error ? STATUS_ERROR : 0,
        statusMessage: error,
      };
      spans.push(span);
      return span;
    };
    const write = (output: Message): void => {
      add(instrumentation.model({ model, system, tools, input: history, output }), dice.between(450, 2200));
      history.push(output);
    };

    history.push({ role: 'user', text: turn.user });
    if (agent.context) {
      const attributes = { [CONTEXT_FIELDS_ATTRIBUTE]: JSON.stringify(agent.context) };
      add({ name: 'assemble context', attributes }, dice.between(8, 40));
    }
    for (const { tool, args, result, error } of turn.calls ?? []) {
      const output = error ?? (typeof result === 'string' ? result : JSON.stringify(result));
      const exchange = { id: `call_${dice.hex(12)}`, tool, args: JSON.stringify(args), output };
      write({ role: 'call', exchange });
      add(instrumentation.tool(exchange, Boolean(error)), dice.between(40, 700), error);
      history.push({ role: 'result', exchange });
    }
    write({ role: 'assistant', text: turn.reply });
    Object.assign(add(instrumentation.run(agent.name, turn), 0), {
      spanId: rootId,
      parentSpanId: '',
      start: turnStart,
    });
    clock += dice.between(12_000, 70_000);
  }
  return spans;
}
